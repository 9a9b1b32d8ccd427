// Small packs of invented films, trained by the `matinee` command before the tests run.

import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { DIST } from "./site.ts";

const FOLDER = join(import.meta.dirname, "../../target/test-packs");

export const PACKS = {
  /** 63 films with ids, overviews, people, posters and services. */
  studio: join(FOLDER, "studio"),
  /** The same films under other ids and in another order, and one more. */
  larger: join(FOLDER, "larger"),
  /** The same films and 2,000 more, with a preview that cannot hold them all. */
  previewed: join(FOLDER, "previewed"),
  /** The same films without ratings, and one more with the second's title and year. */
  namesakes: join(FOLDER, "namesakes"),
  /** Ten films and who watched them: no stars, ids or facts. */
  watched: join(FOLDER, "watched"),
  /** Films and genres, without ratings. */
  unrated: join(FOLDER, "unrated"),
  /** The same, as `enrich` leaves them, on a site with a name of its own. */
  enriched: join(FOLDER, "enriched"),
};

export const MARKUP_TITLE = "<img src=x onerror=alert(1)>";
export const FORMULA_TITLE = "=SUM(1+1)";
export const SITE_NAME = "The <Roxy> $& Film Society";
export const LATE_ARRIVAL = "The Late Arrival";

const KINDS = [
  { genres: "Horror", noun: "Cellar", director: "Vera Graves", theme: "ghost" },
  { genres: "Comedy|Romance", noun: "Picnic", director: "Otto Larkin", theme: "wedding" },
  { genres: "Sci-Fi", noun: "Orbit", director: "Nina Kepler", theme: "robot" },
];
const ADJECTIVES =
  "Amber Bitter Crimson Distant Endless Frozen Golden Hollow Idle Jagged Kindly Lonely Marble Narrow Olive Purple Quiet Rusty Silent Tender";

function film(title: string, kind: number, n: number, year = 1960 + 3 * (n % 20)) {
  return {
    ...KINDS[kind],
    title,
    kind,
    year,
    imdb: 9_000_000 + 100 * kind + n,
    runtime: n % 2 ? 85 : 140,
    language: n % 4 ? "en" : "fr",
    moods: ["funny", "scary|tense", "quiet", "scary"][n % 4],
    content: n % 8 === 1 ? "gory" : "",
    country: n % 4 ? "US" : "FR",
    services: ["US:Reel|GB:Telly", "US:Flick", ""][n % 3],
  };
}

export const FILMS = [
  ...KINDS.flatMap(({ noun }, kind) => ADJECTIVES.split(" ").map((word, n) => film(`${word} ${noun}`, kind, n))),
  film(MARKUP_TITLE, 0, 20),
  film(FORMULA_TITLE, 1, 20),
  // A remake, which a row without a year cannot be told from.
  film("Amber Cellar", 2, 20, 2011),
];
type Film = (typeof FILMS)[number];

export function matinee(...words: string[]): string {
  const program = process.env.MATINEE_BIN;
  if (!program) throw new Error("Set MATINEE_BIN to the matinee command, or run `cargo xtask test browser`");
  return execFileSync(program, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 });
}

export const FAMILY = ["Toy Story (1995)", "Aladdin (1992)", "The Lion King (1994)"];

/** The rows that a command prints, on the starter pack. */
export function printed(...words: string[]) {
  return JSON.parse(matinee(...words, "--pack", join(DIST, "model"), "--format", "json")) as Record<string, string>[];
}

export function listed(...words: string[]): string[] {
  return printed(...words).map((row) => String(row.movieId));
}

type Table = (string | number)[][];

function train(pack: string, tables: Record<string, Table>, ...flags: string[]) {
  const data = `${pack}-data`;
  mkdirSync(data, { recursive: true });
  for (const [name, rows] of Object.entries(tables)) {
    writeFileSync(join(data, `${name}.csv`), rows.map((row) => row.map((cell) => `"${cell}"`).join()).join("\n"));
  }
  matinee("train", data, "--out", pack, "--publish-ratings", ...flags);
}

function movies(films: Film[]): Table {
  return [["movieId", "title", "genres"], ...films.map((it, n) => [n + 1, `${it.title} (${it.year})`, it.genres])];
}

/** Each viewer loves one kind of film, likes the next and hates the third. */
function ratings(films: Film[]): Table {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const rows: Table = [["userId", "movieId", "rating"]];
  for (let user = 0; user < 120; user++) {
    films.forEach((it, n) => {
      const distance = (it.kind - (user % 3) + 3) % 3;
      if (random() < [0.7, 0.3, 0.25][distance]) rows.push([user + 1, n + 1, [4.5, 3.5, 1][distance] + Math.round(random()) / 2]);
    });
  }
  return rows;
}

function metadata(films: Film[]): Table {
  const header = "movieId,imdbId,tmdbId,overview,directors,cast,keywords,poster_path,runtime,original_language,services,services_date,moods,content_notes,country";
  const row = (it: Film, n: number) => {
    const overview = it.title === "Quiet Orbit" ? "A lighthouse keeper befriends a walrus." : `A story of a ${it.theme}.`;
    const people = [it.director, "Sam Everyman", it.theme];
    const labels = [it.services, "2024-03-01", it.moods, it.content, it.country];
    return [n + 1, it.imdb, it.imdb - 8_000_000, overview, ...people, `/${it.imdb}.jpg`, it.runtime, it.language, ...labels];
  };
  return [header.split(","), ...films.map(row)];
}

export default function trainPacks() {
  rmSync(FOLDER, { recursive: true, force: true });
  const larger = [...FILMS, film(LATE_ARRIVAL, 2, 21, 2015)].reverse();
  for (const [pack, films] of [[PACKS.studio, FILMS], [PACKS.larger, larger]] as const) {
    train(pack, { movies: movies(films), ratings: ratings(films), metadata: metadata(films) });
  }
  const many = [...FILMS, ...Array.from({ length: 2000 }, (_, n) => film(`Reel ${n}`, n % 3, n))];
  train(PACKS.previewed, { movies: movies(many), ratings: ratings(FILMS), metadata: metadata(FILMS) }, "--preview-budget", "1kB");
  const ten = FILMS.filter((_, n) => n % 6 === 1).slice(0, 10);
  train(PACKS.watched, { movies: movies(ten), ratings: ratings(ten).map((row) => row.slice(0, 2)) });
  const lookups = [
    ["movieId", "wikidataId", "notable", "overview", "overview_article"],
    [2, "Q2", "", "It is set in a cellar.", "Bitter Cellar? (film)"],
  ];
  train(PACKS.enriched, { movies: movies(FILMS), metadata: lookups }, "--name", SITE_NAME);
  train(PACKS.unrated, { movies: movies(FILMS) });
  const twins = [...FILMS, film(FILMS[1].title, 2, 22, FILMS[1].year)];
  train(PACKS.namesakes, { movies: movies(twins), metadata: metadata(twins) });
}
