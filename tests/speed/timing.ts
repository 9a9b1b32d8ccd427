// Times one action in the page, on a phone's screen with its CPU slowed.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import type { App } from "../support/app.ts";
import { quoted } from "../support/files.ts";
import { matinee } from "../support/packs.ts";
import { DIST } from "../support/site.ts";

export const PACK = process.env.MATINEE_PACK ?? join(DIST, "model");
export const VISITS = 5;
const SLOWDOWN = 4;
/** Milliseconds that an action may take to change the page. */
const PATIENCE = 10_000;

/** Milliseconds. A task counts only from 50 ms, the least that the browser reports. */
export interface Timing {
  painted: number;
  finished: number;
  longestTask: number;
}

declare const scheduler: { postTask(task: () => void, options: { priority: "user-blocking" }): Promise<void> };

/** Clicks the element, or gives it a value, or a file of that text or those bytes. */
interface Action {
  target: string;
  value?: string | number[];
}

/** From the action, or from the page's start, until a change in `watched` is painted and until all work is done. */
export function measure({ action, watched }: { action?: Action; watched: string }): Promise<Timing> {
  const start = action ? performance.now() : 0;
  const tasks: PerformanceEntry[] = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  // A timer would wait behind the page's own next piece of work, and so count it too.
  const afterFrame = (done: (time: number) => void) => void scheduler.postTask(() => done(performance.now() - start), { priority: "user-blocking" });
  const paint = () => new Promise<number>((done) => requestAnimationFrame(() => afterFrame(done)));
  const state = () => [...document.querySelectorAll(watched)].map((it) => it.getAttribute("data-film") ?? it.getAttribute("href") ?? it.textContent).join() + document.querySelectorAll(watched).length;
  const until = (holds: () => boolean) =>
    new Promise<void>((done) => {
      const changes = new MutationObserver(() => holds() && done(changes.disconnect()));
      changes.observe(document, { subtree: true, childList: true, attributeFilter: ["data-film", "data-busy", "aria-busy"] });
      if (holds()) done(changes.disconnect());
    });

  const before = state();
  const target = action && document.querySelector<HTMLInputElement>(action.target)!;
  if (action?.value === undefined) {
    target?.click();
  } else if (target) {
    const files = new DataTransfer();
    files.items.add(new File([typeof action.value === "string" ? action.value : new Uint8Array(action.value)], "ratings"));
    if (target.type === "file") target.files = files.files;
    else target.value = String(action.value);
    for (const type of ["input", "change"]) target.dispatchEvent(new Event(type, { bubbles: true }));
  }
  return until(() => state() !== before && !!document.querySelector(watched)).then(async () => {
    const painted = await paint();
    const isIdle = () => !document.querySelector("[data-busy], [aria-busy=true]");
    let finished = painted;
    // Between one piece of work and the next, the page may be idle for an instant.
    while (!isIdle()) {
      await until(isIdle);
      finished = await paint();
    }
    const longestTask = Math.max(0, ...[...tasks, ...observer.takeRecords()].map((task) => task.duration));
    return { painted, finished, longestTask };
  });
}

export async function slowDown({ page }: App) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  await page.addInitScript(`window.startUp = (${measure.toString()})({ watched: "[data-film]" })`);
  return devtools;
}

export function bestFilms(count: number) {
  const chart = matinee("chart", "--pack", PACK, "--percentile", "0", "-n", String(count), "--format", "json");
  return JSON.parse(chart) as { title: string; year?: number }[];
}

/** The chart's first films, as the first two cells of a sheet's rows. */
export function titlesAndYears(count: number): string[] {
  return bestFilms(count).map(({ title, year }) => `${quoted(title)},${year ?? ""}`);
}

/** Each action's timings, over several visits. */
export class Timings {
  private readonly all = new Map<string, Timing[]>();

  record(name: string, timing: Timing) {
    this.all.set(name, [...(this.all.get(name) ?? []), timing]);
  }

  timer(app: App) {
    return async (name: string, watched: string, target: string, value?: Action["value"]) => {
      await app.settled();
      const timing = await Promise.race([app.page.evaluate(measure, { action: { target, value }, watched }), sleep(PATIENCE)]);
      if (timing) this.record(name, timing);
      else console.log(`${name}: nothing changed on this pack`);
    };
  }

  private best(name: string, key: keyof Timing) {
    return Math.min(...this.all.get(name)!.map((timing) => timing[key]));
  }

  /** With `other`'s figures in brackets, and how many times as fast these are. */
  table(other?: Timings) {
    const cell = (name: string, key: keyof Timing) => {
      const [own, theirs] = [this.best(name, key), other?.best(name, key)];
      const words = (value: number) => String(Math.round(value) || "under 50");
      if (theirs === undefined) return words(own);
      return `${words(own)} (${words(theirs)}${key === "longestTask" ? "" : `, ${(theirs / own).toFixed(1)}×`})`;
    };
    const rows = [...this.all.keys()].map((name) => `| ${name} | ${cell(name, "painted")} | ${cell(name, "finished")} | ${cell(name, "longestTask")} |`);
    return [`\n${PACK}, best of ${VISITS} visits\n`, "| Milliseconds | First paint | Finished | Longest task |", "|---|--:|--:|--:|", ...rows].join("\n");
  }
}
