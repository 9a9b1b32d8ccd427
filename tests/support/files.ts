// Files as visitors bring them.

import { strToU8, zipSync } from "fflate";

export const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;

export const zip = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

/** The least that Excel opens: one sheet, with its texts in their cells. */
export function workbook(rows: (string | number)[][]) {
  const schemas = "http://schemas.openxmlformats.org";
  const [main, relations] = [`${schemas}/spreadsheetml/2006/main`, `${schemas}/officeDocument/2006/relationships`];
  const related = (type: string, target: string) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="rId1" Type="${relations}/${type}" Target="${target}"/></Relationships>`;
  const part = (name: string, type: string) =>
    `<Override PartName="${name}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const cell = (value: string | number, name: string) =>
    typeof value === "number" ? `<c r="${name}"><v>${value}</v></c>` : `<c r="${name}" t="inlineStr"><is><t>${value.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</t></is></c>`;
  const lines = rows.map((row, line) => `<row r="${line + 1}">${row.map((value, column) => cell(value, `${"ABC"[column]}${line + 1}`)).join("")}</row>`);
  return zip({
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${part("/xl/workbook.xml", "sheet.main")}${part("/xl/worksheets/sheet1.xml", "worksheet")}</Types>`,
    "_rels/.rels": related("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook xmlns="${main}" xmlns:r="${relations}"><sheets><sheet name="Films" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": related("worksheet", "worksheets/sheet1.xml"),
    "xl/worksheets/sheet1.xml": `<worksheet xmlns="${main}"><sheetData>${lines.join("")}</sheetData></worksheet>`,
  });
}
