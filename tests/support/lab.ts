import { readFileSync } from "node:fs";

import type { Page } from "@playwright/test";

import type { App } from "./app.ts";

/** A lover of the test packs' horror films. */
export const TASTE = {
  ...Object.fromEntries("Bitter Crimson Distant Endless Frozen Golden Hollow Idle Jagged Kindly".split(" ").map((word) => [`${word} Cellar`, 5])),
  "Idle Orbit": 1,
  "Golden Orbit": 1.5,
  "Quiet Orbit": 1,
};

export async function openLab(app: App, view = "map") {
  await app.open("#/about");
  await app.open(`#/lab?view=${view}`);
  await app.page.locator(".lab-page").waitFor();
  await answered(app);
}

export function figure(page: Page, id: string) {
  return page.locator(`[data-figure="${id}"]`);
}

/** Waits until the Lab's own worker has answered, and the answer is drawn. */
export async function answered(app: App) {
  await app.settled();
  await app.page.locator('.lab-page [aria-busy="true"]').first().waitFor({ state: "detached" });
  await app.settled();
}

export async function download(page: Page, id: string) {
  const button = figure(page, id).getByRole("button", { name: /^Download CSV/ });
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return { name: file.suggestedFilename(), lines: readFileSync(await file.path(), "utf8").trim().split("\n") };
}

/** A figure's download, which must have no quoted cells. Columns are named without the view. */
export async function table(page: Page, id: string) {
  const [header, ...rows] = (await download(page, id)).lines.map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(header.map((name, column) => [name.split(": ")[0], row[column]])));
}
