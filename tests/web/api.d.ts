// The service's routes and answers as the page names them, from the types that `npm run types` generates.

import type { components, paths } from "../../build/openapi";

type Routes = { [Path in keyof paths as Path extends `/api/v1/${infer Short}` ? Short : Path]: paths[Path] };
type Pattern<Path> = Path extends `${infer Head}{${string}}${infer Tail}`
  ? `${Head}${string}${Pattern<Tail>}`
  : Path;
type Fitting<Path> = { [Name in keyof Routes]: Path extends Pattern<Name> ? Name : never }[keyof Routes];
type Route<Path> = Routes[Path extends keyof Routes ? Path : Fitting<Path>];
type Operation<Path, Method> = Route<Path>[Method & keyof Route<Path>];
type Json<Carrier> = Carrier extends { content: { "application/json": infer Body } } ? Body : any;
type Success<Responses> = Responses extends { 200: infer Response } | { 202: infer Response }
  ? Response
  : any;

/** A path that is only known when the page runs, such as a job's `url`, is not checked. */
type Checked<Path, Type> = string extends Path ? any : Type;

declare global {
  /** A schema by its name: `Api["Stats"]`. */
  type Api = components["schemas"];

  type KnownPath<Path> = Checked<Path, [Fitting<Path>] extends [never] ? keyof Routes : Path>;

  type QueryOf<Path, Method> = Checked<
    Path,
    Operation<Path, Method> extends { parameters: { query?: infer Query } } ? Partial<Query> : never
  >;

  type BodyOf<Path> = Checked<
    Path,
    Operation<Path, "post"> extends { requestBody?: infer Body } ? Partial<Json<Body>> | FormData : never
  >;

  type AnswerOf<Path, Method> = Checked<
    Path,
    Operation<Path, Method> extends { responses: infer Responses } ? Json<Success<Responses>> : any
  >;

  /** The shape of `result` depends on the job's kind. */
  type Job = Omit<Api["Job"], "result"> & { result?: any };

  type Call = { path: string; query?: object; body?: object; method?: string };

  interface Ask {
    <Path extends string>(call: {
      path: Path & KnownPath<Path>;
      query?: QueryOf<Path, "post">;
      body: BodyOf<Path>;
    }): Promise<AnswerOf<Path, "post">>;
    <Path extends string>(call: {
      path: Path & KnownPath<Path>;
      query?: QueryOf<Path, "get">;
      body?: undefined;
      method?: undefined;
    }): Promise<AnswerOf<Path, "get">>;
    <Path extends string>(call: {
      path: Path & KnownPath<Path>;
      query?: object;
      method: string;
    }): Promise<any>;
    <Path extends string>(
      call: Call & { path: Path & (string extends Path ? unknown : never) },
    ): Promise<any>;
  }

  type Get = <Path extends string>(
    path: Path & KnownPath<Path>,
    query?: QueryOf<Path, "get">,
  ) => Promise<AnswerOf<Path, "get">>;
}
