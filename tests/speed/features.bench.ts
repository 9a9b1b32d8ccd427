// Times requests, the short start, a club, workbooks and the Lab's controls. Run by `cargo xtask bench page`.

import { App, test } from "../support/app.ts";
import { workbook } from "../support/files.ts";
import { answered, openLab } from "../support/lab.ts";
import { PACK, Timings, VISITS, bestFilms, slowDown, titlesAndYears } from "./timing.ts";

/** The usual size of each input, and ten times that. */
const MEMBERS = [20, 200];
const WORKBOOK_ROWS = [400, 4000];
const REQUEST = "a slow sad film about two sisters in the 90s, but not violent";
const CLUB_FILMS = 150;
/** A lesson, and its sections that have a slider. */
const SLIDERS = {
  rating: ["sinking"],
  content: ["cosine"],
  neighbours: ["votes"],
  factors: ["dimensions", "viewer", "training"],
  ladder: ["damping"],
  clusters: ["predicting"],
  ease: ["sum"],
  blend: ["candidates"],
  measures: ["rmse"],
};

function clubSheet(size: number): string {
  const members = Array.from({ length: size }, (_, member) => member);
  const stars = (member: number, film: number) => ((member + film) % 3 ? 2 + ((member * film + film) % 7) / 2 : "");
  const rows = titlesAndYears(CLUB_FILMS).map((cells, film) => [cells, ...members.map((member) => stars(member, film))].join());
  return [["Title,Year", ...members.map((member) => `Member ${member}`)].join(), ...rows].join("\n");
}

function ratingsWorkbook(size: number): number[] {
  const rows = bestFilms(size).map(({ title, year }, place) => [title, year ?? "", 1 + (place % 9) / 2]);
  return [...workbook([["Title", "Year", "Rating"], ...rows])];
}

/** For each letter of the request, the milliseconds that the worker takes over its answers. */
async function keystrokes(app: App) {
  await app.open();
  await app.search(REQUEST);
  const [worker] = app.page.workers();
  await worker.evaluate(() => {
    const answer = self.onmessage!.bind(self);
    self.onmessage = (message) => {
      const start = performance.now();
      answer(message);
      performance.measure("answer", { start });
    };
  });
  const times = [];
  for (let letters = 1; letters <= REQUEST.length; letters++) {
    await worker.evaluate(() => performance.clearMeasures());
    await app.search(REQUEST.slice(0, letters));
    times.push(await worker.evaluate(() => performance.getEntriesByName("answer").reduce((sum, it) => sum + it.duration, 0)));
  }
  return times.sort((a, b) => a - b);
}

async function visit(app: App, timings: Timings) {
  const time = timings.timer(app);
  await slowDown(app);
  await app.open();
  await app.search("funny 90s heist but not violent");
  await time("A worded search", ".results [data-film]", ".search input", "dark 90s heist but not funny");
  await app.open("#/start");
  await time("The short start, next round", ".lines [data-film]", ".list-footer button");
  await app.open("#/together");
  for (const size of MEMBERS) {
    await app.page.getByLabel("Open a club’s sheet").evaluate((chooser) => (chooser.id = "club-sheet"));
    await time(`A club of ${size}`, '[aria-label="What to screen"] [data-film]', "#club-sheet", clubSheet(size));
    await app.press("Remove the sheet");
  }
  await time("Open the lessons", ".topics a", '[href="#/lab"]');
  for (const [lesson, sections] of Object.entries(SLIDERS)) {
    await openLab(app, lesson);
    for (const id of sections) {
      const section = `[data-section=${id}]`;
      const slider = `${section} .control:not(:has(+ .control)) input`;
      // A pack without details has no such section.
      if (!(await app.page.locator(slider).count())) continue;
      const place = Number(await app.page.locator(slider).inputValue());
      await time(`A step of ${lesson}, ${id}`, `${section} :is(.block, svg)`, slider, String(place ? place - 1 : 1));
      await answered(app);
    }
  }
  for (const size of WORKBOOK_ROWS) {
    await app.open("#/import");
    await app.reload();
    await time(`A workbook of ${size} films`, ".counts", "input[type=file]", ratingsWorkbook(size));
  }
}

test.use({ pack: PACK });

test("features", async ({ browser, site }) => {
  const timings = new Timings();
  for (let round = 0; round < VISITS; round++) {
    const page = await browser.newPage();
    await visit(new App(page, site), timings);
    await page.close();
  }
  console.log(timings.table());
  const times = await keystrokes(new App(await browser.newPage(), site));
  console.log(`\nA keystroke of a request: median ${times[times.length >> 1].toFixed(1)} ms, slowest ${times[times.length - 1].toFixed(1)} ms`);
});
