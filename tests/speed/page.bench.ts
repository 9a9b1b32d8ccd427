// Times the built site in Chromium, on a phone's screen with its CPU slowed. Run by `cargo xtask bench page`.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

import type { Browser } from "@playwright/test";

import { App, test } from "../support/app.ts";
import { Site } from "../support/site.ts";
import { PACK, Timings, VISITS, slowDown, titlesAndYears } from "./timing.ts";

const run = promisify(execFile);
/** The folder of another build of the site, which is timed in turns with this one. */
const AGAINST = process.env.MATINEE_AGAINST;
const LIBRARY = 4000;
/** What Lighthouse applies to each request, to stand for 150 ms and 1.6 Mb/s. */
const SLOW_4G = { offline: false, latency: 562.5, downloadThroughput: 188_743, uploadThroughput: 86_400 };

/** A sheet of titles and years, which is more work to match than ids. */
function history(): string {
  const films = titlesAndYears(2 * LIBRARY).filter((_, place) => place % 2);
  return ["title,year,rating", ...films.map((film, place) => `${film},${1 + (place % 9) / 2}`)].join("\n");
}

async function visitSlowly(app: App, timings: Timings) {
  const devtools = await slowDown(app);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", SLOW_4G);
  await app.page.goto(app.site.url);
  timings.record("First visit, on slow 4G", await app.page.evaluate("startUp"));
}

async function visit(app: App, file: string, timings: Timings) {
  const [{ page }, time] = [app, timings.timer(app)];
  await slowDown(app);
  const heart = (list: string) => `${list} [data-icon=heart][aria-pressed=false]`;
  const [list, mine, inView] = [".reasons [data-film]", '[aria-label="My films"] [data-film]', '[aria-label="In view"] a'];

  await page.goto(app.site.url);
  timings.record("Start-up, first visit", await page.evaluate("startUp"));
  await time("First favourite, on the wall", "[data-film]", heart(".wall"));
  await time("Second favourite, on the wall", "[data-film]", heart(".wall"));
  await app.open("#/?wall=closed");
  await time("Favourite, in the list", list, heart(".reasons"));
  await app.open("#/import");
  await time("Import 4,000 titles", ".counts", "input[type=file]", file);
  await time("Open the list, with 4,000 films", list, ".brand");
  await time("Favourite, with 4,000 films", list, heart(".reasons"));
  await time("Open the filters", ".panel", "[data-icon=sliders]");
  await time("Filter by year", list, "[aria-label=Until]", "1989");
  await time("Search, first letter", ".covers [data-film]", ".search input", "g");
  await time("Search, next letter", ".covers [data-film]", ".search input", "gr");
  await time("Open My films", mine, '[href="#/my-films"]');
  await time("Sort My films", mine, '[aria-label="Sort by"]', "title");
  await time("Find in My films", mine, ".field input", "night");
  await page.locator('[href="#/lab"]').evaluate((link) => link.setAttribute("href", "#/lab?view=map"));
  await time("Open the map", inView, '[href="#/lab?view=map"]');
  await time("Zoom the map", inView, '[aria-label="Zoom in"]');
  await app.open("#/");
  await page.reload();
  timings.record("Start-up, with 4,000 films", await page.evaluate("startUp"));
}

/** The resident memory of the largest page process, which holds the tab and its workers. */
async function megabytes(browser: Browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const pages = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const { stdout } = await run("ps", ["-o", "rss=", "-p", pages.join()]);
  return Math.round(Math.max(...stdout.trim().split(/\s+/).map(Number)) / 1024);
}

test.use({ pack: PACK });

test("interactions", async ({ browser, site }) => {
  const [file, own, other] = [history(), new Timings(), new Timings()];
  const otherSite = AGAINST ? new Site(AGAINST) : undefined;
  await otherSite?.start();
  const empty = await browser.newPage();
  const baseline = await megabytes(browser);
  await empty.close();
  let memory = 0;
  for (let round = 0; round < VISITS; round++) {
    for (const [host, timings] of [[site, own], [otherSite, other]] as const) {
      if (!host) continue;
      const first = await browser.newPage();
      await visitSlowly(new App(first, host), timings);
      await first.close();
      const page = await browser.newPage();
      await visit(new App(page, host), file, timings);
      if (host === site) memory = Math.max(memory, await megabytes(browser));
      await page.close();
    }
  }
  otherSite?.stop();
  console.log(own.table(otherSite && other));
  console.log(`\nThe tab's process: ${memory} MB with 4,000 films, against ${baseline} MB for an empty tab`);
});

test("Lighthouse", async ({ site }) => {
  const flags = `--chrome-flags=--headless --disable-background-networking${process.getuid?.() === 0 ? " --no-sandbox" : ""}`;
  const command = ["--yes", "lighthouse@12.2.3", site.url, "--output=json", "--quiet", "--no-enable-error-reporting", flags];
  const options = { env: { ...process.env, CHROME_PATH: process.env.MATINEE_CHROMIUM }, maxBuffer: 1e8 };
  console.log("\nLighthouse, mobile");
  for (let round = 0; round < 3; round++) {
    const { stdout } = await run("npx", command, options);
    const { categories } = JSON.parse(stdout) as { categories: Record<string, { title: string; score: number }> };
    console.log(Object.values(categories).map(({ title, score }) => `${title} ${Math.round(100 * score)}`).join(", "));
  }
});
