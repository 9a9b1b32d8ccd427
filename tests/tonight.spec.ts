// Settling on tonight's film: a mood, a single pick, a list from a few films, the short start and the wall's turns.

import { type App, WALL, expect, test } from "./support/app.ts";
import { FAMILY, FILMS, PACKS, listed } from "./support/packs.ts";

const NOIR = ["The Maltese Falcon (1941)", "Double Indemnity (1944)", "The Big Sleep (1946)"];
const picked = (app: App) => app.page.locator(".feature").getAttribute("data-film");

test("a genre or a mood leads the list at once, as in the terminal, and leaves the profile alone", async ({ app, page }) => {
  await app.open("#/?wall=closed");
  await app.favourite(...NOIR);
  const [usual, saved] = [await app.ids(), await app.storage()];
  const chart = (...filter: string[]) => new Set(listed("recommend", "--model", "chart", "--like", ...NOIR, "-n", "99999", ...filter));

  await app.press("Comedy");
  const comedies = chart("--genre", "Comedy");
  expect((await app.ids()).filter((id) => comedies.has(id))).toHaveLength(24);
  await app.press("feel-good");
  const both = chart("--genre", "Comedy", "--mood", "feel-good");
  expect((await app.ids()).filter((id) => both.has(id))).toHaveLength(24);
  await app.reload();
  expect(await app.ids()).toEqual(listed("recommend", "--like", ...NOIR, "--tonight", "comedy,feel-good", "-n", "24"));
  expect(await app.storage()).toEqual(saved);

  await page.getByRole("link", { name: "Tonight" }).click();
  await app.settled();
  expect(await app.ids()).toEqual(usual);
});

test("a pick is the first film of the chosen model's list, even on a fresh load", async ({ app }) => {
  await app.open("#/?wall=closed");
  await app.favourite(...FAMILY);
  const usual = await app.ids();
  await app.open("#/?wall=closed&model=spectral");
  const [first] = await app.ids();
  expect(first).not.toBe(usual[0]);
  await app.press("Pick one for me");
  await app.reload();
  expect(await picked(app)).toBe(first);
});

test("a pick has its premise and reason; only “Seen it” changes the profile", async ({ app, page }) => {
  await app.open("#/?wall=closed");
  await app.favourite(...FAMILY);
  await app.press("funny");
  const [list, saved] = [await app.ids(), await app.storage()];
  await app.press("Pick one for me");
  await expect(page.locator("[data-film]")).toHaveCount(1);
  expect(await picked(app)).toBe(list[0]);
  await expect(page.locator(".overview").first()).toHaveText(/^(?!Because).{40,}/);
  await expect(page.locator(".reason")).toContainText("Because you liked");

  await app.press("Not tonight");
  await app.press("Not tonight");
  await app.reload();
  expect(await picked(app)).toBe(list[2]);
  await app.back();
  expect(await picked(app)).toBe(list[1]);
  expect(await app.storage()).toEqual(saved);

  const seen = await page.getByRole("heading", { level: 1 }).innerText();
  await app.press("Seen it");
  expect(list.slice(0, 2)).not.toContain(await picked(app));
  const chosen = await picked(app);
  await app.button("That one").press("Enter");
  await expect(page.getByRole("link", { name: "Where it streams" })).toBeVisible();
  expect(await picked(app)).toBe(chosen);
  expect(await app.marks()).toEqual({ "Toy Story": "favourite", Aladdin: "favourite", "The Lion King": "favourite", [seen]: "seen" });
});

test("a few chosen films give the terminal's list for them, whatever the visitor loves", async ({ app, page }) => {
  await app.open("#/?wall=closed");
  await app.favourite(...FAMILY);
  const saved = await app.storage();
  await page.getByRole("link", { name: "Start from a few films" }).click();
  for (const title of NOIR) {
    await page.getByLabel("Add a film").fill(title.slice(0, -7));
    await app.press(title, page.getByRole("group", { name: "Which one?" }));
  }
  await app.reload();
  expect(await app.ids("More like these")).toEqual(listed("recommend", "--like", ...NOIR, "-n", "24"));
  await expect(app.cards("More like these").first()).toContainText(/Like (The Maltese|Double|The Big)/);
  await app.press(NOIR[0], page.getByRole("group", { name: "Your films" }));
  expect(await app.ids("More like these")).toEqual(listed("recommend", "--like", ...NOIR.slice(1), "-n", "24"));
  expect(await app.storage()).toEqual(saved);
});

test.describe("two films of one title and year", () => {
  test.use({ pack: PACKS.namesakes });

  test("can each be a film to start from", async ({ app, page }) => {
    await app.open("#/like");
    for (const place of [0, 1]) {
      await page.getByLabel("Add a film").fill(FILMS[1].title);
      await app.button(`${FILMS[1].title} (${FILMS[1].year})`, page.getByRole("group", { name: "Which one?" })).nth(place).click();
      await app.settled();
    }
    await expect(page.getByRole("group", { name: "Your films" }).getByRole("button")).toHaveCount(2);
  });
});

test("the short start asks about twenty films, by the answers so far, and ends in a list", async ({ app, page, stranger }) => {
  const ROUND = "Films to rate";
  await stranger.open("#/start");
  await stranger.press("Next round");
  await app.open();
  await page.getByRole("link", { name: "Not sure what to pick?" }).click();
  await expect(app.cards(ROUND)).toHaveCount(5);
  const asked = [];
  for (const round of [1, 2, 3, 4]) {
    await expect(page.getByText(`Round ${round} of 4`)).toBeVisible();
    const films = await app.ids(ROUND);
    if (round === 2) expect(films).not.toEqual(await stranger.ids(ROUND));
    await app.cards(ROUND).last().getByRole("slider").press("End");
    await app.reload();
    expect(await app.ids(ROUND)).toEqual(films);
    asked.push(...films);
    if (round < 4) await app.press("Next round");
  }
  expect(new Set(asked).size).toBe(20);
  await expect(app.button("Next round")).toHaveCount(0);
  await page.getByRole("link", { name: "See my list" }).click();
  await expect(app.cards()).toHaveCount(24);
});

test("“Show me others” never repeats a film, through picks, a search and a reload", async ({ app }) => {
  await app.open();
  const earlier = new Set<string>();
  for (let turn = 0; turn < 14; turn++) {
    const shown = await app.ids(WALL);
    expect(shown).toHaveLength(24);
    if (turn % 4 === 0) await app.press(/^Favourite/, app.cards(WALL).nth(turn));
    if (turn === 5) await app.reload();
    if (turn === 6) await app.mark("Watchlist", "Heat (1995)");
    shown.push(...(await app.ids(WALL)));
    expect(shown.filter((id) => earlier.has(id)), `turn ${turn}`).toEqual([]);
    shown.forEach((id) => earlier.add(id));
    await app.press("Show me others");
  }
});

test.describe("in a small catalogue", () => {
  test.use({ pack: PACKS.studio });

  test("a mood alone gives a list, which other films fill once those that fit run out", async ({ app }) => {
    await app.open();
    await app.press("Sci-Fi");
    await app.press("quiet");
    const fit = (id: string) => Number(FILMS[Number(id) - 1].genres === "Sci-Fi") + Number(FILMS[Number(id) - 1].moods === "quiet");
    await app.open("#/?wall=closed&tonight=Sci-Fi&tonight=quiet&page=2");
    expect((await app.ids()).map(fit).join("")).toMatch(/^2{5}1{26}0{17}$/);
    expect(await app.storage()).toEqual({});
  });

  test("the wall and the picks come to an end, and say so", async ({ app, page }) => {
    await app.open();
    const first = await app.ids(WALL);
    for (let turn = 0; turn < 3; turn++) await app.press("Show me others");
    await expect(page.getByText("You have been through every film")).toBeVisible();
    await app.press("Start again");
    expect(await app.ids(WALL)).toEqual(first);
    await app.open("#/pick?from=2017&genre=Horror");
    await app.press("Not tonight");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("No film is left");
  });
});
