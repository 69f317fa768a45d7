// How numbers, years and codes read.

const regions = new Intl.DisplayNames("en", { type: "region" });

export const count = (number) => number.toLocaleString("en");

export const counted = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;

export const decimal = (number) =>
  number.toLocaleString(
    "en",
    number >= 1000 || Number.isInteger(number)
      ? { maximumFractionDigits: 0 }
      : { minimumSignificantDigits: 3, maximumSignificantDigits: 3 },
  );

/** For shares and calibrated chances only. A raw score is no percentage. */
export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.99) return ">99%";
  return share.toLocaleString("en", { style: "percent", maximumFractionDigits: share < 0.1 ? 1 : 0 });
}

export const yearSpan = (first, last) => (first === last ? `${first ?? ""}` : `${first}–${last}`);

export const moment = (text) =>
  new Date(text).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const countryName = (code) => (/^[A-Z]{2}$/.test(code) ? regions.of(code) : code);

export const joined = (parts, separator = " · ") => parts.filter(Boolean).join(separator);

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const fileSize = (bytes) =>
  bytes < 1e6 ? `${count(Math.ceil(bytes / 1e3))} kB` : `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
