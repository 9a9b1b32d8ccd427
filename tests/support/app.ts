import { readFileSync } from "node:fs";

import { type BrowserContext, type Locator, type Page, test as base, expect } from "@playwright/test";

import { quoted } from "./files.ts";
import { printed } from "./packs.ts";
import { Site } from "./site.ts";

export { expect };

/** The name of the newcomer's wall. */
export const WALL = "Films to pick from";

/** One tab of the app, driven as a visitor would. */
export class App {
  constructor(
    readonly page: Page,
    readonly site: Site,
  ) {}

  async open(fragment = "") {
    await this.page.goto(this.site.url + fragment);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Waits until the pack is loaded and the worker has had nothing to answer for two frames. */
  async settled() {
    await this.page.evaluate(async () => {
      for (let idle = 0; idle < 3; ) {
        await new Promise(requestAnimationFrame);
        idle = document.querySelector("main:not([data-busy])") ? idle + 1 : 0;
      }
    });
  }

  button(name: string | RegExp, within: Locator | Page = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  async press(name: string | RegExp, within?: Locator) {
    await this.button(name, within).first().click();
    await this.settled();
  }

  async choose(label: string, option: string) {
    await this.page.getByRole("combobox", { name: label, exact: true }).selectOption({ label: option });
    await this.settled();
  }

  list(name: string | RegExp = "For you") {
    return this.page.getByRole("list", { name, exact: true });
  }

  cards(list?: string | RegExp) {
    return this.list(list).locator("[data-film]");
  }

  ids(list?: string) {
    return this.cards(list).evaluateAll((cards) => cards.map((card) => card.getAttribute("data-film")!));
  }

  titles(list?: string | RegExp) {
    return this.cards(list).locator(".cover-title").allTextContents();
  }

  async search(text: string) {
    await this.page.getByRole("searchbox", { name: "Search films" }).fill(text);
    await this.settled();
  }

  /** Searches for each title, and presses one of the buttons of the first result. */
  async mark(button: "Favourite" | "Watchlist", ...titles: string[]) {
    for (const title of titles) {
      await this.search(title);
      await this.press(new RegExp(`^${button}`), this.cards("Titles").first());
    }
    await this.search("");
  }

  favourite(...titles: string[]) {
    return this.mark("Favourite", ...titles);
  }

  async myFilms(shelf = "") {
    await this.open(`#/my-films?sort=title&show=${shelf}`);
    return this.titles("My films");
  }

  async import(name: string, content: string | Uint8Array) {
    await this.open("#/import");
    // A wrong type, as browsers often give.
    await this.page.locator("input[type=file]").setInputFiles({ name, mimeType: "image/png", buffer: Buffer.from(content) });
    await this.settled();
    await expect(this.page.locator(".panel, .refusal")).toContainText(name);
  }

  /** Imports ratings out of five, by title. */
  rate(ratings: Record<string, number>) {
    return this.import("ratings.csv", ["title,rating", ...Object.entries(ratings).map((row) => row.join())].join("\n"));
  }

  /** Imports a long history of the starter pack's best films, every `stride`th one, and returns their ids. */
  async rateWellKnown(count: number, stride = 1) {
    const films = printed("chart", "--percentile", "0", "-n", String(count * stride)).filter((_, place) => place % stride === 0);
    const rows = films.map(({ title, year }, place) => `${quoted(title)},${year ?? ""},${3 + (place % 5) / 2}`);
    await this.import("ratings.csv", ["title,year,rating", ...rows].join("\n"));
    return films.map((film) => String(film.movieId));
  }

  async download(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).first().click()]);
    return readFileSync(await download.path(), "utf8");
  }

  async exportProfile() {
    await this.open("#/settings");
    return this.download("Export my profile");
  }

  /** Every film's marks, as the export has them: "favourite half_stars=9" by title. */
  async marks() {
    const { films } = JSON.parse(await this.exportProfile()) as { films: Record<string, string | number | boolean>[] };
    const marks: Record<string, string> = {};
    for (const id of new Set(films.map((film) => film.id))) {
      const film = Object.assign({}, ...films.filter((change) => change.id === id)) as (typeof films)[number];
      const fields = ["favourite", "half_stars", "seen", "not_interested", "watchlist"].filter((field) => film[field]);
      if (fields.length) marks[String(film.title)] = fields.map((it) => (film[it] === true ? it : `${it}=${film[it]}`)).join(" ");
    }
    return marks;
  }

  async undo() {
    await this.page.keyboard.press("Control+z");
    await this.settled();
  }

  async undoImport(name: string) {
    await this.open("#/import");
    // By key, which unlike a second click in the same place is never half of a double tap.
    await this.button("Undo this import", this.list("Your imports").getByRole("listitem").filter({ hasText: name })).press("Enter");
    await this.settled();
  }

  toast() {
    return this.page.locator(".toast p");
  }

  /** The app in another tab of the same browser. */
  async otherTab(fragment = "") {
    const other = new App(await this.page.context().newPage(), this.site);
    await other.open(fragment);
    return other;
  }

  async back() {
    await this.page.goBack();
    await this.settled();
  }

  async drop(name: string, text: string) {
    const dataTransfer = await this.page.evaluateHandle(([name, text]) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([text], name));
      return dropped;
    }, [name, text]);
    await this.page.getByRole("main").dispatchEvent("drop", { dataTransfer });
    await this.settled();
  }

  /** The keys of the profile's documents. */
  async documents() {
    return Object.keys(await this.storage()).filter((key) => key.includes(":profile:"));
  }

  storage() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }
}

interface Fixtures {
  /** The folder of the pack to serve, if not the starter pack. */
  pack: string;
  /** Whether the browser grants persistent storage. If not, a notice offers a backup. */
  keepsStorage: boolean;
  site: Site;
  app: App;
  /** Console errors, and requests to other origins. A test fails if it leaves any here. */
  complaints: string[];
  /** The app in another browser, with storage of its own. */
  stranger: App;
}

async function promiseToKeepStorage(context: BrowserContext) {
  await context.addInitScript("if (navigator.storage) navigator.storage.persist = () => Promise.resolve(true)");
}

export const test = base.extend<Fixtures>({
  pack: ["", { option: true }],
  keepsStorage: [true, { option: true }],
  site: async ({ pack }, use) => {
    const site = new Site();
    if (pack) site.usePack(pack);
    await site.start();
    await use(site);
    site.stop();
  },
  complaints: async ({ context, site }, use) => {
    const complaints: string[] = [];
    context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    context.on("weberror", (error) => complaints.push(String(error.error())));
    context.on("request", (request) => {
      if (/^https?:/.test(request.url()) && !request.url().startsWith(site.url)) complaints.push(request.url());
    });
    await use(complaints);
    expect(complaints).toEqual([]);
  },
  app: async ({ page, context, site, complaints, keepsStorage }, use) => {
    expect(complaints).toEqual([]);
    if (keepsStorage) await promiseToKeepStorage(context);
    await use(new App(page, site));
  },
  stranger: async ({ browser, site }, use) => {
    const context = await browser.newContext();
    await promiseToKeepStorage(context);
    await use(new App(await context.newPage(), site));
    await context.close();
  },
});

/** Takes the complaints that a test has caused on purpose off the list. */
export function forgive(complaints: string[], pattern = /Failed to load resource/) {
  complaints.splice(0, Infinity, ...complaints.filter((complaint) => !pattern.test(complaint)));
}
