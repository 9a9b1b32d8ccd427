// Races the engine against its peers on the pack at /pack/.

import MiniSearch from "minisearch";

import start, { Bench } from "./engine-bench.js";
import * as plain from "./plain.ts";
import { onnxRuntime, startTensorLibraries, tensorFlow } from "./tensors.ts";
import { type Work, race } from "./timing.ts";

const OURS = "Matinee";
const PROFILE_LENGTHS = [1, 10, 1000];
/** The share of a peer's list that must be on the engine's. */
const LEAST_OVERLAP = 0.85;
/** Typed one key at a time; some with a slip. */
const SEARCHES = ["the godfather", "spirited away", "shawshenk redemtion", "blade runner 2049", "amelie", "eternal sunshine"];

export interface Result {
  work: string;
  ratings?: number;
  /** Milliseconds, by entrant. */
  times: Record<string, number>;
}

export interface Report {
  results: Result[];
  /** What a native peer needs to do the same work. */
  shape: { films: number; rank: number; profiles: number[][] };
}

async function read(file: string) {
  return new Uint8Array(await (await fetch(`/pack/${file}`)).arrayBuffer());
}

async function openPack() {
  const manifest = await read("manifest.json");
  const bench = new Bench(manifest);
  const { parts } = JSON.parse(new TextDecoder().decode(manifest)) as { parts: { file: string; stage: string }[] };
  for (const [place, { file, stage }] of parts.entries()) if (stage !== "when-shown") bench.load(place, await read(file));
  return bench;
}

/** Films drawn by popularity, as a person's are, with the same draws on every run. */
function drawProfile(votes: Float32Array, among: number, length: number): plain.Profile {
  let state = length;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const keys = Array.from(votes.subarray(0, among), (count, film) => ({ film, key: count && random() ** (1 / count) }));
  const films = Uint32Array.from(keys.sort((a, b) => b.key - a.key).slice(0, length), ({ film }) => film).sort();
  const closed = new Uint8Array(votes.length);
  for (const film of films) closed[film] = 1;
  return { films, stars: Float32Array.from(films, () => (length > 10 ? 2 + Math.floor(random() * 4) : 5)), closed };
}

/** A race only counts if every entrant gives nearly the same list; rounding may swap its last few films. */
async function fairRace(work: string, entrants: Record<string, Work>) {
  const expected = Array.from(await entrants[OURS]());
  for (const [name, entrant] of Object.entries(entrants)) {
    const list = Array.from(await entrant());
    const shared = list.filter((film) => expected.includes(film)).length;
    if (shared < Math.max(1, LEAST_OVERLAP * list.length)) throw new Error(`${work}: ${name} shares only ${String(shared)} films with ${OURS}`);
  }
  return race(entrants);
}

async function raceSearch(bench: Bench): Promise<Result> {
  const index = new MiniSearch({ fields: ["title"] });
  index.addAll(bench.index_titles().map((title, id) => ({ id, title })));
  const options = { prefix: (_: string, at: number, terms: string[]) => at === terms.length - 1, fuzzy: 0.2, combineWith: "AND" } as const;
  const keystrokes = SEARCHES.flatMap((text) => Array.from(text, (_, at) => text.slice(0, at + 1)));
  const times = await race({
    [OURS]: () => keystrokes.map((text) => bench.search(text).length),
    MiniSearch: () => keystrokes.map((text) => index.search(text, options).slice(0, plain.LENGTH).length),
  });
  for (const name in times) times[name] /= keystrokes.length;
  return { work: "Search, per keystroke", times };
}

async function measure(): Promise<Report> {
  await Promise.all([start(), startTensorLibraries()]);
  const bench = await openPack();
  const [matrix, baselines, drama] = [bench.table("factors"), bench.table("baselines"), bench.genre("Drama") ?? 0];
  const scorers = {
    JavaScript: plain.factors(bench),
    "TensorFlow.js": tensorFlow(matrix, baselines),
    "onnxruntime-web, f32": await onnxRuntime(matrix, baselines, 32),
    "onnxruntime-web, int8": await onnxRuntime(matrix, baselines, 8),
  };
  const lists: [string, Work, (profile: plain.Profile) => Uint32Array][] = [
    ["Chart of one genre", () => bench.chart(drama), plain.chart(bench, drama)],
    ["Content", () => bench.content(), plain.content(bench)],
    ["User-user", () => bench.user_user(), plain.userUser(bench)],
    ["EASE", () => bench.ease(), plain.ease(bench)],
  ];

  const results: Result[] = [];
  const profiles = PROFILE_LENGTHS.map((length) => drawProfile(bench.table("votes"), baselines.length, length));
  for (const profile of profiles) {
    bench.rate(profile.films, profile.stars);
    const [ratings, visitor] = [profile.films.length, bench.table("visitor")];
    const peers = Object.entries(scorers).map(([name, score]): [string, Work] => [name, () => score(profile, visitor)]);
    const races: [string, Record<string, Work>][] = [
      ["Factor scores", { [OURS]: () => bench.factor_scores(), ...Object.fromEntries(peers) }],
      ...lists.map(([work, ours, theirs]): [string, Record<string, Work>] => [work, { [OURS]: ours, JavaScript: () => theirs(profile) }]),
      ["Fold-in", { [OURS]: () => bench.fold_in() }],
      ["For you", { [OURS]: () => bench.for_you() }],
    ];
    for (const [work, entrants] of races) results.push({ work, ratings, times: await fairRace(work, entrants) });
  }
  results.push(await raceSearch(bench));
  const shape = { films: baselines.length, rank: matrix.length / baselines.length, profiles: profiles.map((it) => [...it.films]) };
  return { results, shape };
}

declare global {
  interface Window {
    measure: typeof measure;
  }
}
window.measure = measure;
