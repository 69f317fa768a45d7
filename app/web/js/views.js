// Every view, under its section of the menu. A section opens on its first view.
// A view takes the address's choices and returns its elements. Its file is fetched when it is first shown.

export const SECTIONS = {
  Map: {
    "/": async () => (await import("./views/map.js")).map,
  },
  Researchers: {
    "/researchers": async () => (await import("./views/researchers.js")).researchers,
    "/suggestions": async () => (await import("./views/suggestions.js")).suggestions,
    "/profile": async () => (await import("./views/profile.js")).profile,
    "/pair": async () => (await import("./views/pair.js")).pair,
    "/newcomer": async () => (await import("./views/newcomer.js")).newcomer,
  },
  "Call partners": {
    "/call": async () => (await import("./views/call.js")).callPartners,
    "/team": async () => (await import("./views/call.js")).team,
  },
  Conflicts: { "/conflicts": async () => (await import("./views/conflicts.js")).conflicts },
  Assign: { "/assign": async () => (await import("./views/assign.js")).assign },
  Bridges: { "/bridges": async () => (await import("./views/bridges.js")).bridges },
  Evidence: {
    "/backtest": async () => (await import("./views/evidence.js")).backtest,
    "/impact": async () => (await import("./views/impact.js")).impact,
    "/multiplex-study": async () => (await import("./views/studies.js")).multiplexStudy,
    "/classifier-study": async () => (await import("./views/studies.js")).classifierStudy,
    "/networks": async () => (await import("./views/networks.js")).networks,
  },
  Data: {
    "/data": async () => (await import("./views/data.js")).data,
    "/duplicates": async () => (await import("./views/duplicates.js")).duplicates,
    "/institutions": async () => (await import("./views/institutions.js")).institutions,
    "/corrections": async () => (await import("./views/corrections.js")).corrections,
  },
};
