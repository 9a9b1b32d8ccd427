import type { Locator } from "@playwright/test";

import { type App, WALL, expect, test } from "./support/app.ts";
import { TASTE, figure, openLab, table } from "./support/lab.ts";
import { FAMILY, PACKS } from "./support/packs.ts";

/** Where the page and its rows are scrolled to, and what has the focus. */
function place(app: App) {
  return app.page.evaluate(() => ({
    top: Math.round(scrollY),
    rows: [...document.querySelectorAll(".strip")].map((row) => Math.round(row.scrollLeft)),
    focus: document.activeElement?.getAttribute("href"),
    focusTop: Math.round(document.activeElement?.getBoundingClientRect().top ?? 0),
  }));
}

/** Follows a card's link, and expects both Back and a reload to return to it. */
async function visitAndReturn(app: App, card: Locator, check = async () => {}) {
  const link = card.getByRole("link");
  await link.evaluate((element) => element.scrollIntoView({ block: "center", inline: "center" }));
  await link.focus();
  const before = await place(app);
  await link.click();
  await app.settled();
  expect((await place(app)).top).toBe(0);
  for (const comeBack of [() => app.back(), () => app.reload()]) {
    await comeBack();
    await expect.poll(() => place(app)).toEqual(before);
    await app.settled();
    expect(await place(app)).toEqual(before);
    await check();
  }
  return before;
}

for (const [width, height] of [[390, 844], [1440, 900]]) {
  test.describe(`at ${width} px`, () => {
    test.use({ viewport: { width, height } });

    test("Back and reload return to the same place in a chart, with its filters open", async ({ app }) => {
      await app.open("#/charts?page=5");
      await app.press("Filters");
      for (const nth of [17, 110]) expect((await visitAndReturn(app, app.cards("Chart").nth(nth))).top).toBeGreaterThan(500);
    });

    test("Back, Forward and reload return to the same place under More like this", async ({ app, page }) => {
      await app.open("#/film?id=tt0468569");
      const before = await visitAndReturn(app, app.cards("More like this").nth(14));
      await page.goForward();
      await app.settled();
      await page.evaluate(() => scrollTo(0, 123));
      await app.back();
      await expect.poll(() => place(app)).toEqual(before);
      await page.goForward();
      await app.settled();
      expect((await place(app)).top).toBe(123);
    });

    test("the wall comes back as it was, even after the fifth pick, and goes on from there", async ({ app }) => {
      await app.open();
      for (const nth of [1, 4, 8, 11, 15]) await app.press(/^Favourite/, app.cards(WALL).nth(nth));
      const wall = await app.ids(WALL);
      await visitAndReturn(app, app.cards(WALL).nth(17), async () => expect(await app.ids(WALL)).toEqual(wall));
      await app.press(/^Favourite/, app.cards(WALL).nth(2));
      const next = await app.ids(WALL);
      expect(next.slice(0, 3)).toEqual(wall.slice(0, 3));
      expect(next).not.toEqual(wall);
      await app.press("Show me others");
      await app.back();
      expect(await app.ids(WALL)).toEqual(next);
    });
  });
}

test("Back and reload restore a row's sideways scroll", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open("#/?wall=closed");
  await app.favourite(...FAMILY);
  await app.reload();
  const { rows } = await visitAndReturn(app, app.cards("Hidden gems").nth(6));
  expect(rows.at(-1)).toBeGreaterThan(300);
});

test("Back and reload keep a lit cluster", async ({ app, page }) => {
  await openLab(app);
  const cluster = app.list("Clusters").locator("> li").filter({ has: page.getByRole("button", { name: /Horror/ }) }).first();
  await cluster.getByRole("button").click();
  const inView = await app.list("In view").getByRole("link").allTextContents();
  await visitAndReturn(app, cluster.getByRole("listitem").first(), async () => {
    await expect(cluster.getByRole("button")).toHaveAttribute("aria-pressed", "true");
    await expect(app.list("In view").getByRole("link")).toHaveText(inView);
  });
});

test.describe(() => {
  test.use({ pack: PACKS.studio });

  test("Back and reload keep the results of Test it on me", async ({ app, page }) => {
    await app.rate(TASTE);
    await openLab(app, "live");
    await app.press("Test it on me");
    await figure(page, "test-lists").getByRole("combobox").selectOption("NDCG at 10");
    const results = async () => [await table(page, "test-lists"), await table(page, "test-stars")];
    const before = await results();
    await visitAndReturn(app, app.list("Loved by User 1").getByRole("listitem").first());
    expect(await results()).toEqual(before);
  });
});
