import { WALL, expect, test } from "./support/app.ts";
import { PACKS } from "./support/packs.ts";

test("five taps on the wall reach a list of that taste", async ({ app }) => {
  await app.open();
  const before = await app.ids(WALL);
  const animated = /Toy Story|Shrek|Finding Nemo|Monsters, Inc|Aladdin|Lion King|Beauty and the Beast|Incredibles|WALL|Spirited Away|Up\b|Bug's Life|Wallace|Ratatouille|Totoro|Mononoke|Chicken Run|Ice Age|Dragon/;
  const unpicked = app.cards(WALL).filter({ hasText: animated }).getByRole("button", { name: /^Favourite/, pressed: false });
  for (let tap = 0; tap < 5; tap++) {
    await unpicked.first().click();
    await app.settled();
  }
  expect(await app.ids(WALL)).not.toEqual(before);
  expect((await app.titles()).slice(0, 10).filter((title) => animated.test(title)).length).toBeGreaterThanOrEqual(5);
  await app.page.getByRole("link", { name: "See my full list" }).click();
  await expect(app.list(WALL)).toHaveCount(0);
});

for (const [width, height] of [[390, 844], [1440, 900]]) {
  test(`the card under the pointer or focus stays where it is, at ${width} px`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.open();
    for (const [list, place] of [[WALL, 7], ["For you", 5], [/^Because you loved/, 1]] as const) {
      if (list === "For you") await app.open("#/?wall=closed");
      const card = app.list(list).first().locator("[data-film]").nth(place);
      const button = app.button(/^Favourite/, card);
      await button.hover();
      const [id, box, others] = [await card.getAttribute("data-film"), await card.boundingBox(), await app.ids()];
      await button.click();
      await app.settled();
      expect(await app.ids()).not.toEqual(others);
      expect([await card.getAttribute("data-film"), await card.boundingBox()]).toEqual([id, box]);
      await expect(button).toHaveAttribute("aria-pressed", "true");
    }

    await page.mouse.move(0, 0);
    const focused = app.cards().nth(2);
    const id = await focused.getAttribute("data-film");
    await app.button(/^Favourite/, focused).press("Enter");
    await app.settled();
    await expect(focused).toHaveAttribute("data-film", id!);
    await expect(app.button(/^Favourite/, focused)).toBeFocused();
  });
}

test.describe(() => {
  test.use({ pack: PACKS.studio });

  test("each mark is saved, and can be undone", async ({ app, page }) => {
    const shelves = { Favourite: "favourites", Watchlist: "watchlist", Seen: "seen", "Not interested": "not-interested" };
    for (const [name, shelf] of Object.entries(shelves)) {
      await app.open("#/film?id=tt9000001");
      await app.press(`${name}: Bitter Cellar`);
      expect(await app.myFilms(shelf)).toEqual(["Bitter Cellar"]);
      await page.keyboard.press("Control+z");
      await app.reload();
      expect(await app.myFilms()).toEqual([]);
    }
  });

  test("stars are given by halves, and undone", async ({ app, page }) => {
    await app.open("#/film?id=tt9000001");
    const stars = page.getByRole("slider", { name: "Your rating of Bitter Cellar" });
    const { x, y, width, height } = (await page.locator(".stars").boundingBox())!;
    for (const [share, words] of [[0.65, "3½ stars"], [0.95, "5 stars"], [0.05, "½ star"]] as const) {
      await page.mouse.click(x + share * width, y + height / 2);
      await expect(stars).toHaveAttribute("aria-valuetext", words);
    }
    await app.press("Undo");
    await app.reload();
    await expect(stars).toHaveAttribute("aria-valuetext", "5 stars");
  });

  test("a film that is seen, rated or unwanted leaves the list", async ({ app }) => {
    await app.open();
    await app.favourite("Bitter Cellar");
    const gone = (await app.ids()).slice(0, 3);
    for (const [place, id] of gone.entries()) {
      const card = app.list().locator(`[data-film="${id}"]`);
      await app.press(/^Rate, and more/, card);
      if (place < 2) await app.press([/^Seen/, /^Not interested/][place], card);
      else await card.getByRole("slider").fill("8");
      await app.settled();
    }
    await app.reload();
    expect((await app.ids()).filter((id) => gone.includes(id))).toEqual([]);
  });

  test("my taste shows genres, decades, directors and where I differ", async ({ app, page }) => {
    await app.rate({ "Bitter Cellar": 5, "Crimson Cellar": 4, "Bitter Orbit": 0.5 });
    await app.open("#/taste");
    const firstRow = (name: string) => page.getByRole("table", { name }).getByRole("row").nth(1);
    await expect(firstRow("Genres")).toHaveText("Horror24.5");
    await expect(firstRow("Decades")).toHaveText("1960s33.2");
    await expect(firstRow("Directors")).toHaveText("Vera Graves24.5");
    expect(await app.titles("And these less")).toEqual(["Bitter Orbit"]);
    expect((await app.titles("You liked these more than most"))[0]).toBe("Bitter Cellar");
  });

  test("my films can be searched, sorted, paged and edited", async ({ app, page }) => {
    const rows = Array.from({ length: 60 }, (_, n) => `tt${9_000_000 + 100 * (n % 3) + Math.floor(n / 3)},${n === 34 ? 1 : 4}`);
    await app.import("ratings.csv", ["imdbID,rating", ...rows].join("\n"));
    expect((await app.myFilms()).slice(0, 2)).toEqual(["Amber Cellar", "Amber Orbit"]);
    await page.getByRole("link", { name: "Next" }).click();
    await expect(page.getByText("60 films, page 2 of 3")).toBeVisible();
    await app.choose("Sort by", "Lowest rated");
    expect((await app.titles("My films"))[0]).toBe("Lonely Picnic");

    await page.getByRole("searchbox", { name: "Find in my films" }).fill("orbit QUIET");
    await expect(app.cards("My films")).toHaveCount(1);
    await app.list("My films").getByRole("slider").fill("1");
    await app.reload();
    await expect(app.list("My films").getByRole("slider", { name: /Quiet Orbit/ })).toHaveValue("1");
  });
});
