import { type App, expect, test } from "./support/app.ts";
import { FAMILY, listed } from "./support/packs.ts";

const ANSWER = "Fits the description";

const chips = (app: App) => app.page.getByRole("group", { name: "Understood as" }).getByRole("button");
const headings = (app: App) => app.page.locator(".results h2");

test("a request gives the command's films, before any title that resembles it", async ({ app }) => {
  await app.open();
  for (const text of ["90s action", "scary but not gory", "movies like Inception", "funny heist with a twist"]) {
    await app.search(text);
    await expect(headings(app).first()).toHaveText(ANSWER);
    await expect.poll(async () => (await app.ids(ANSWER)).slice(0, 10)).toEqual(listed("search", text));
  }
});

test("a search leaves the rows under the list as they are, and does not draw them for a newcomer", async ({ app, page }) => {
  const rows = page.locator(".row");
  await app.open();
  await app.press(/^Favourite/);
  await app.search("heat");
  await expect(rows).toHaveCount(0);
  await app.open("#/?wall=closed");
  const first = await rows.first().elementHandle();
  await app.search("heat");
  await app.search("");
  expect(await first?.evaluate((row) => row.isConnected)).toBe(true);
});

test("a chip takes its words out of the request, and Back returns them", async ({ app, page }) => {
  await app.open();
  await app.search("a korean thriller without gore or violence");
  await expect(chips(app)).toHaveText(["Korean", "Thriller", "Not gory", "Not violent"]);
  await app.button("Remove Not gory").focus();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("searchbox")).toHaveValue("korean, thriller, not violence");
  await expect(chips(app)).toHaveText(["Korean", "Thriller", "Not violent"]);
  await expect(page.locator("main")).toBeFocused();
  await page.goBack();
  await expect(chips(app)).toHaveCount(4);
});

test("a title is not taken apart, and one that is a request too comes first", async ({ app }) => {
  await app.open();
  await app.search("no country for old men");
  expect((await app.titles("Titles"))[0]).toBe("No Country for Old Men");
  await expect(chips(app)).toHaveCount(0);
  await app.search("scary movie");
  await expect(headings(app)).toHaveText(["Titles", ANSWER]);
  await expect(chips(app)).toHaveText(["Scary"]);
});

test("search says what found nothing", async ({ app, page }) => {
  await app.open();
  await app.search("funny heist qzxqzx");
  await expect(page.getByText("Nothing was found for “qzxqzx”")).toBeVisible();
  await expect(app.cards(ANSWER).first()).toBeVisible();
  await app.search("korean western before 1950");
  await expect(page.getByText("No film fits all of that")).toBeVisible();
  await app.press("Remove Korean");
  await expect(app.cards(ANSWER).first()).toBeVisible();
});

test("favourites reorder equal answers, but not while they are being picked from", async ({ app }) => {
  await app.open();
  await app.search("2000s comedy");
  const impersonal = await app.ids(ANSWER);
  await app.favourite(...FAMILY);
  await app.search("2000s comedy");
  const personal = await app.ids(ANSWER);
  expect(personal).not.toEqual(impersonal);
  await app.press(/^Favourite/, app.cards(ANSWER).first());
  expect(await app.ids(ANSWER)).toEqual(personal);
});
