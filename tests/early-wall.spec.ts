import type { Page } from "@playwright/test";

import { type App, WALL, expect, forgive, test } from "./support/app.ts";
import { MARKUP_TITLE, PACKS } from "./support/packs.ts";
import type { Site } from "./support/site.ts";

/** Opens the site with its programs held back, and returns a function that lets them come. */
async function arriveSlowly(page: Page, site: Site) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  site.hold = (path) => (path.endsWith(".wasm") ? released : undefined);
  await page.goto(site.url);
  return release;
}

const heart = (app: App, place: number) => app.button(/^Favourite/, app.cards(WALL).nth(place));

for (const width of [390, 1440]) {
  test(`the wall comes before the programs, and the app takes over its places, its taps and the focus: ${width} px`, async ({ app, page, site }) => {
    await page.setViewportSize({ width, height: 1400 });
    const release = await arriveSlowly(page, site);
    await expect(app.cards(WALL)).toHaveCount(12);
    for (const place of [1, 4, 1, 0, 5]) await heart(app, place).press("Enter");
    await page.evaluate(() => document.fonts.ready);
    const look = async () => {
      const covers = app.cards(WALL).locator(".cover");
      const all = await covers.evaluateAll((all) => all.map((it) => JSON.stringify([it.getAttribute("class"), it.textContent, it.querySelector("path")!.getAttribute("d"), it.getBoundingClientRect()])));
      return all.slice(0, 6);
    };
    const [before, titles] = [await look(), await app.titles(WALL)];
    release();
    await expect(app.cards()).toHaveCount(24);
    await app.settled();
    expect(await look()).toEqual(before);
    await expect(heart(app, 5)).toBeFocused();
    await expect(heart(app, 4)).toHaveAttribute("aria-pressed", "true");
    expect(await app.marks()).toEqual(Object.fromEntries([0, 4, 5].map((place) => [titles[place], "favourite"])));
  });
}

test("a tap outlasts a visit on which the program never came, and is saved once", async ({ app, page, site, complaints }) => {
  const release = await arriveSlowly(page, site);
  await heart(app, 2).click();
  const title = (await app.titles(WALL))[2];
  await page.goto("about:blank");
  release();
  await app.open("#/about");
  await expect(app.toast()).toContainText(title);
  await app.undo();
  await app.reload();
  expect(await app.marks()).toEqual({});
  forgive(complaints);
});

test("a film that is opened early opens when the app does, and a returning visitor is shown no early wall", async ({ app, page, site }) => {
  const release = await arriveSlowly(page, site);
  await heart(app, 0).click();
  const titles = await app.titles(WALL);
  await app.cards(WALL).nth(3).getByRole("link").click();
  release();
  await expect(page.getByRole("heading", { level: 1 })).toContainText(titles[3]);
  await expect(app.toast()).toContainText(titles[0]);

  await page.goto("about:blank");
  site.sent.clear();
  await arriveSlowly(page, site);
  await expect.poll(() => site.sent.has("model/manifest.json")).toBe(true);
  await page.evaluate(() => document.fonts.ready);
  await expect(app.cards(WALL)).toHaveCount(0);
});

test.describe(() => {
  test.use({ pack: PACKS.studio });

  test("a title on the early wall stays text", async ({ app, page, site }) => {
    site.spoil(/model\/manifest/, (file) => String(file).replace(/"title": ".*"/, () => `"title": ${JSON.stringify(MARKUP_TITLE)}`));
    await arriveSlowly(page, site);
    await expect(app.cards(WALL).first()).toContainText(MARKUP_TITLE);
  });
});
