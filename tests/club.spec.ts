// A club's sheet on the Together page.

import { writeFileSync } from "node:fs";

import { type App, expect, test } from "./support/app.ts";
import { quoted } from "./support/files.ts";
import { MARKUP_TITLE, PACKS, printed } from "./support/packs.ts";

const LIST = "What to screen";

async function open(app: App, sheet: string) {
  await app.page.getByLabel("Open a club’s sheet").setInputFiles({ name: "club.csv", mimeType: "text/csv", buffer: Buffer.from(sheet) });
  await app.settled();
}

/** Each member has seen two in three of the chart's first 150 films. */
function sheets(members: number) {
  const films = printed("chart", "-n", "150");
  const names = Array.from({ length: members }, (_, member) => `Member ${member + 1}`);
  const stars = (member: number, film: number) => ((member + film) % 3 ? String(2 + ((member * film + film) % 7) / 2) : "");
  const cells = films.map((film) => `${quoted(film.title)},${film.year}`);
  const rows = cells.flatMap((cell, film) => names.flatMap((name, member) => (stars(member, film) ? [`${name},${cell},${stars(member, film)}`] : [])));
  return {
    seen: films.map((film) => String(film.movieId)),
    wide: [`Title,Year,${names.join()}`, ...cells.map((cell, film) => [cell, ...names.map((_, member) => stars(member, film))].join())].join("\n"),
    long: ["member,title,year,rating", ...rows].join("\n"),
  };
}

test("a sheet of either shape gives the terminal's lists, of films that the club has not seen, and survives a reload", async ({ app }) => {
  const [{ seen, wide, long }, file] = [sheets(25), test.info().outputPath("club.csv")];
  writeFileSync(file, wide);
  const terminal = (...flags: string[]) => printed("recommend", "--ratings", file, "-n", "24", ...flags);
  const ids = (rows: Record<string, string>[]) => rows.map((row) => String(row.movieId));
  const everyone = terminal("--together");
  await app.open("#/together");
  for (const sheet of [long, wide]) {
    await open(app, sheet);
    await expect(app.page.getByText("25 members, with 150 of 150 films found")).toBeVisible();
    expect(await app.ids(LIST)).toEqual(ids(everyone));
  }
  expect(ids(everyone).filter((id) => seen.includes(id))).toEqual([]);
  await expect(app.cards(LIST).first()).toContainText(`About ${everyone[0].may_have_seen} may have seen it`);

  await app.press("Nobody");
  await expect(app.page.getByText("Nobody is here")).toBeVisible();
  await app.press("Member 3");
  await app.press("Member 7");
  await app.reload();
  await expect(app.page.getByText("2 of 25 are here")).toBeVisible();
  expect(await app.ids(LIST)).toEqual(ids(terminal("--together", "--present", "Member 3", "member 7")));
  await app.choose("List for", "Member 12");
  expect(await app.ids(LIST)).toEqual(ids(terminal().filter((row) => row.userId === "Member 12")));
  expect(await app.documents()).toEqual([]);
});

test("two hundred members get a list, and one more is refused without losing them", async ({ app, page }) => {
  await app.open("#/together");
  await open(app, sheets(200).wide);
  await expect(app.cards(LIST)).toHaveCount(24);
  await open(app, sheets(201).long);
  await expect(app.toast()).toHaveText("The sheet has 201 members, and a club's list can take 200.");
  await expect(page.getByText("200 of 200 are here")).toBeVisible();
});

test.describe("a club with two camps", () => {
  test.use({ pack: PACKS.studio });
  const rows = (noun: string, ...stars: number[]) =>
    ["Bitter", "Crimson", "Idle", "Olive"].flatMap((word) => ["Ann", "Bo", MARKUP_TITLE].map((name, n) => `${name},${word} ${noun},${stars[n]}`));
  const SHEET = ["Member,Film,Rating", ...rows("Cellar", 5, 4.5, 1), ...rows("Orbit", 1, 1, 3.5), ...rows("Picnic", 3.5, 3.5, 5), "Ann,Not Here,4"].join("\n");

  test("is told who will love a film and who will not, and a friend's link joins it", async ({ app, page, stranger }) => {
    await app.open("#/together?page=2");
    await app.drop("club.csv", SHEET);
    await expect(page.getByText("Not in this catalogue, or in need of a year: Not Here.")).toBeVisible();
    await expect(app.cards(LIST).first()).toContainText("Picnic");
    const horror = app.cards(LIST).filter({ hasText: "Cellar" }).first();
    await expect(horror).toContainText(/Will love it: .(Ann|Bo)., .(Ann|Bo).\.\s+May not: .<img src/);
    await expect(page.locator("img")).toHaveCount(0);
    await app.press(/^<img/);
    await expect(app.cards(LIST).first()).toContainText("Cellar");
    await expect(horror).not.toContainText("May not");

    await stranger.rate({ "Quiet Cellar": 5 });
    await stranger.open("#/together");
    await stranger.page.getByLabel("Your name").fill("Ann");
    await stranger.settled();
    expect(await app.titles(LIST)).toContain("Quiet Cellar");
    await page.getByLabel("A friend’s link").fill(await stranger.page.getByLabel("Link to your taste").inputValue());
    await app.press("Add");
    await expect(page.getByRole("group", { name: "Here tonight" }).getByRole("button", { pressed: true })).toHaveText(["Ann", "Ann (2)", "Bo"]);
    expect(await app.titles(LIST)).not.toContain("Quiet Cellar");
    await app.press("Remove the sheet");
    await expect(app.list("For all of you")).toBeVisible();
    expect(Object.values(await app.storage()).join("")).toBe("");
  });

  test("a file that is no club's is refused, or imported if it was dropped", async ({ app, page }) => {
    await app.open("#/together");
    for (const [sheet, why] of [["title,rating\nIdle Orbit,4", "a column for each member"], ["Film,Ann,Bo\nZzz,4,2\nYyy,3,5", "None of that sheet’s films"]]) {
      await open(app, sheet);
      await expect(app.toast()).toContainText(why);
    }
    expect(await app.storage()).toEqual({});
    await app.drop("mine.csv", "title,rating\nIdle Orbit,4");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Import");
    expect(await app.myFilms()).toEqual(["Idle Orbit"]);
  });
});
