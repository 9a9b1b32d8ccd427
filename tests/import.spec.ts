import { readFileSync } from "node:fs";
import { join } from "node:path";

import { zipSync } from "fflate";

import { type App, expect, test } from "./support/app.ts";
import { workbook, zip } from "./support/files.ts";
import { LATE_ARRIVAL, PACKS, printed } from "./support/packs.ts";

test.use({ pack: PACKS.studio });

const counts = (app: App) => app.page.locator(".counts li").allTextContents();
const rating = (app: App, title: string) => app.list("My films").getByRole("slider", { name: title });

test("a Letterboxd zip fills ratings, likes and the watchlist", async ({ app }) => {
  const header = "Date,Name,Year,Letterboxd URI";
  const row = (title: string, year: number) => `\n2020-01-02,${title},${year},https://boxd.it/${year}`;
  const files = {
    "ratings.csv": `${header},Rating${row("Bitter Cellar", 1963)},3.5`,
    "watched.csv": header + row("Bitter Cellar", 1963) + row("Crimson Orbit", 1966),
    "watchlist.csv": header + row("Distant Picnic", 1969),
    "likes/films.csv": header + row("Crimson Orbit", 1966),
    "deleted/ratings.csv": `${header},Rating${row("Endless Cellar", 1972)},1`,
  };
  await app.import("letterboxd-export.zip", zip(files));
  expect(await app.myFilms("favourites")).toEqual(["Crimson Orbit"]);
  expect(await app.myFilms("watchlist")).toEqual(["Distant Picnic"]);
  expect(await app.myFilms("rated")).toEqual(["Bitter Cellar"]);
  await expect(rating(app, "Bitter Cellar")).toHaveValue("7");
});

const EXPORTS = {
  IMDb: "Const,Your Rating,Date Rated,Title,URL,Title Type,Year\ntt9000001,8,2020-01-02,Cantina amara,,Film,1963",
  MovieLens: "movie_id,imdb_id,tmdb_id,rating,average_rating,title\n77,9000001,1000001,4.0,3.2,Bitter Cellar (1963)",
  Trakt: JSON.stringify([{ rating: 8, type: "movie", movie: { title: "Bitter Cellar", year: 1963, ids: { imdb: "tt9000001" } } }]),
  "a spreadsheet": "My films\n\nTitle;Year;Rating\nbitter cellar;1964;4\n",
};

test("each service's file is recognised by its content, and can be undone", async ({ app, page }) => {
  for (const [service, content] of Object.entries(EXPORTS)) {
    await app.import("download", content);
    await expect(page.getByText(`download, from ${service}`)).toBeVisible();
    await app.myFilms();
    await expect(rating(app, "Bitter Cellar")).toHaveValue("8");
    await page.keyboard.press("Control+z");
    await expect(app.cards("My films")).toHaveCount(0);
  }
});

test("a file that is dropped on any page is imported", async ({ app, page }) => {
  for (const fragment of ["#/import", "#/charts", "#/film?id=tt9000002"]) {
    await app.open(fragment);
    await app.drop("ratings.csv", EXPORTS.IMDb);
    await expect(page.locator(".counts")).toContainText("1 matched");
    await app.undo();
    await expect(page.getByText("The import of ratings.csv is undone")).toBeVisible();
  }
  await expect(page.locator("input[type=file]")).toHaveAttribute("accept", ".csv,.tsv,.txt,.json,.zip,.xlsx");
});

test("a sheet of several people asks who I am", async ({ app, page }) => {
  await app.import("club.csv", "user,title,rating\nAl,Bitter Cellar,5\nBo,Bitter Cellar,1\nBo,Idle Orbit,4");
  await expect(page.getByText("Which are you?")).toBeVisible();
  await app.press("Bo");
  await expect(app.list("Your imports")).toContainText("club.csv (Bo)");
  expect(await app.marks()).toEqual({ "Bitter Cellar": "half_stars=2 seen", "Idle Orbit": "half_stars=8 seen" });
});

test("an import without a usable opinion says why there is no list", async ({ app, page }) => {
  for (const [name, content] of [["watchlist.csv", "title,year\nBitter Cellar,1963"], ["ratings.csv", "title,year,rating\nNot Here,1999,5"]]) {
    await app.import(name, content);
    await expect(page.locator(".panel")).toContainText("A list needs a rating or a favourite");
    await page.getByRole("link", { name: "Pick films I love" }).click();
    await app.reload();
    await expect(page.getByText("A list needs a rating or a favourite")).toBeInViewport();
    await expect(app.list()).toHaveCount(0);
  }
  await app.press(/^Favourite/);
  await expect(page.getByText("A list needs a rating or a favourite")).toBeHidden();
  await expect(app.cards()).toHaveCount(24);
});

test("a short film's stars never go to the feature, on this pack or the next", async ({ app, site }) => {
  const rows = ["Bitter Cellar,1963,5", "Bitter Cellar,1962,1", `${LATE_ARRIVAL},2015,5`, `${LATE_ARRIVAL},2014,1`];
  await app.import("ratings.csv", ["title,year,rating", ...rows].join("\n"));
  site.usePack(PACKS.larger);
  await app.reload();
  expect(await app.myFilms()).toEqual(["Bitter Cellar", LATE_ARRIVAL]);
  for (const title of ["Bitter Cellar", LATE_ARRIVAL]) await expect(rating(app, title)).toHaveValue("10");
  await expect(app.page.locator("#unmatched li")).toContainText(["Bitter Cellar (1962)", `${LATE_ARRIVAL} (2014)`]);
});

test("the watchlist's export and My films hold the films that the catalogue lacks", async ({ app, page, stranger }) => {
  const lacking = Array.from({ length: 30 }, (_, n) => `Élan ${n + 100},2001`);
  await app.import("watchlist.csv", ["title,year", "Bitter Cellar,1963", '"Go, ""Go""",1999', ...lacking].join("\n"));
  await app.open("#/watchlist");
  await expect(page.getByRole("heading", { name: "Not in this catalogue (31)" })).toBeVisible();
  const csv = await app.download("Export as CSV");
  expect(csv.trim().split("\n")).toHaveLength(33);
  expect(csv).toMatch(/^\ufeff/);
  await stranger.import("download.csv", csv);
  // Letterboxd and Excel escape a straight quotation mark differently, so the export has curly ones.
  const { 'Go, "Go"': quoted, ...others } = await app.marks();
  expect(await stranger.marks()).toEqual({ ...others, "Go, “Go”": quoted });

  await app.open("#/my-films?find=elan+129");
  await expect(page.locator("#unmatched li")).toHaveText([/^Élan 129 \(2001\) On your watchlist/]);
  await expect(page.getByText("No films here")).toHaveCount(0);
  expect((await app.download("Export as CSV")).trim().split("\n")).toHaveLength(2);
  await app.open("#/my-films?show=rated");
  await expect(page.locator("#unmatched li")).toHaveCount(0);
});

test("the export of My films comes back with every mark", async ({ app, stranger }) => {
  await app.rate({ "Bitter Cellar": 3.5, "Not Here": 2 });
  await app.favourite("Quiet Orbit");
  await app.mark("Watchlist", "Idle Picnic");
  await app.open("#/film?id=tt9000002");
  await app.press("Not interested: Crimson Cellar");
  await app.open("#/my-films");
  await stranger.import("download.csv", await app.download("Export as CSV"));
  expect(await stranger.marks()).toEqual(await app.marks());
});

const MIXED = [
  "Title,Year,Rating,Title Type",
  "Bitter Cellar,1963,4.5,Movie",
  "Amber Cellar,,2,Movie",
  "Idle Orbit,1984,splendid,Movie",
  `${LATE_ARRIVAL},2015,5,Movie`,
  "Golden Picnic,2019,3,TV Episode",
].join("\n");

test("the report sorts rows, one tap resolves a doubt, and a second import changes nothing", async ({ app, page }) => {
  await app.import("mixed.csv", MIXED.replace(/\nIdle.*/, ""));
  expect(await counts(app)).toEqual(["1 matched", "1 ambiguous", "1 not in this catalogue", "1 not a film"]);
  await app.press(/^Amber Cellar \(2011\)/);
  await expect(page.getByText("Which film did you mean?")).toHaveCount(0);
  await app.myFilms();
  await expect(app.cards("My films")).toContainText(["Amber Cellar (2011)", "Bitter Cellar"]);

  const saved = await app.storage();
  await app.import("mixed.csv", MIXED.replace(/\nIdle.*/, ""));
  await expect(page.getByText("nothing has changed")).toBeVisible();
  expect(await app.storage()).toEqual(saved);
});

test("a doubt that is declined waits with the missing films", async ({ app, page }) => {
  await app.import("mixed.csv", "title,rating\nAmber Cellar,2");
  await app.press("None of these");
  await expect(page.getByRole("heading", { name: "Not in this catalogue (1)" })).toBeVisible();
  await app.import("again.csv", "title,rating\nAmber Cellar,2");
  expect(await counts(app)).toEqual(["0 matched", "0 ambiguous", "1 not in this catalogue", "0 not a film"]);
});

test("a bad row stops nothing, and undo restores what was there", async ({ app, page }) => {
  await app.rate({ "Bitter Cellar": 1 });
  await app.import("mixed.csv", MIXED);
  await page.getByText("Rows that could not be read (1)").click();
  await expect(page.getByText(/line 4/)).toBeVisible();
  await expect(page.getByText(LATE_ARRIVAL)).toBeVisible();
  await app.press("Undo this import");
  await app.reload();
  expect(await app.myFilms()).toEqual(["Bitter Cellar"]);
  await expect(rating(app, "Bitter Cellar")).toHaveValue("2");
  await expect(page.getByText(LATE_ARRIVAL)).toHaveCount(0);
});

test("a larger pack in another order keeps every mark, and matches the rows that waited", async ({ app, site }) => {
  await app.import("mixed.csv", MIXED.replace(/\nIdle.*/, ""));
  await app.favourite("Quiet Orbit");
  site.usePack(PACKS.larger);
  await app.reload();
  expect(await app.myFilms()).toEqual(["Bitter Cellar", LATE_ARRIVAL, "Quiet Orbit"]);
  await rating(app, LATE_ARRIVAL).fill("0");
  await app.reload();
  expect(await app.myFilms("rated")).toEqual(["Bitter Cellar"]);
});

test("files past the limits, and files that are no export, are refused and change nothing", async ({ app, page }) => {
  const refusals: [string, () => string | Uint8Array, RegExp][] = [
    ["huge.csv", () => new Uint8Array(50_000_001), /larger than 50 MB/],
    ["long.csv", () => `title,rating\n${"Heat,4\n".repeat(200_001)}`, /more than 200,000 rows/],
    ["packed.zip", () => zipSync({ "ratings.csv": new Uint8Array(100_000_001) }, { level: 1 }), /unpacks to more than 100 MB/],
    ["cut.zip", () => zip({ "ratings.csv": MIXED }).slice(0, 60), /cannot be opened/],
    ["page.txt", () => "<html>\n<p>Please sign in</p>", /not an export/],
    ["profile.json", () => '{"matinee_profile":99}', /newer version/],
  ];
  for (const [name, content, message] of refusals) {
    await app.import(name, content());
    await expect(page.getByText(`${name} was not imported`)).toContainText(message);
  }
  expect(await app.storage()).toEqual({});
});

test.describe("real exports", () => {
  test.use({ pack: "" });
  test.skip(!process.env.MATINEE_DATA, "needs MATINEE_DATA");

  test("undoing the first of two imports leaves all of the second, and undoing both leaves nothing", async ({ app, stranger }) => {
    const [first, second] = ["imdb-2021-windows-1252.csv", "imdb-2026-resaved.csv"];
    const read = (name: string) => readFileSync(join(process.env.MATINEE_DATA!, "exports", name));
    await stranger.import(second, read(second));
    for (const name of [first, second]) await app.import(name, read(name));
    await app.undoImport(first);
    expect(await app.marks()).toEqual(await stranger.marks());
    await app.undoImport(second);
    expect(await app.marks()).toEqual({});
  });

  for (const name of ["letterboxd-export.zip", "imdb-2021-windows-1252.csv", "imdb-2025-italian.csv", "criticker.csv"]) {
    test(`${name} gives the command's report`, async ({ app }) => {
      const file = join(process.env.MATINEE_DATA!, "exports", name);
      const statuses = printed("import", file).map((row) => row.status);
      const count = (status: string) => statuses.filter((other) => other === status).length;
      await app.import(name, readFileSync(file));
      const shown = (await counts(app)).map((text) => parseInt(text.replace(",", "")));
      expect(shown).toEqual(["matched", "ambiguous", "missing", "not-a-film"].map(count));
      expect(shown[0]).toBeGreaterThan(0);
    });
  }
});

const SHEET = [["Title", "Year", "Rating"], ["Bitter Cellar", 1963, 3.5], ["Ça n’existe pas", 1999, 5]];
const FORMS = {
  "films.xlsx": workbook(SHEET),
  "utf-16.txt": Buffer.from(`\ufeff${SHEET.map((row) => row.join("\t")).join("\r\n")}`, "utf16le"),
};

for (const [name, content] of Object.entries(FORMS)) {
  test(`a spreadsheet that is saved as ${name} is imported, with its accents`, async ({ app }) => {
    await app.import(name, content);
    expect(await app.marks()).toEqual({ "Bitter Cellar": "half_stars=7 seen", "Ça n’existe pas": "half_stars=10 seen" });
  });
}

test("a row whose TMDB id is another film's is not saved under that id", async ({ app, page }) => {
  await app.import("ratings.csv", "Title,Year,tmdbID,Rating\nSomething Else Entirely,2015,1000001,5");
  await expect(page.locator(".counts")).toContainText("1 not in this catalogue");
  await app.import("more.csv", "Title,Year,tmdbID,Rating\nCantina amara,1963,1000001,2");
  await app.reload();
  expect(await app.marks()).toEqual({ "Bitter Cellar": "half_stars=4 seen", "Something Else Entirely": "half_stars=10 seen" });
  const { films } = JSON.parse(await app.exportProfile()) as { films: { id: string; title: string }[] };
  expect(films.find((film) => film.title === "Something Else Entirely")!.id).not.toContain("1000001");
});
