// Makes static/built: a file for each page's script, each part fetched on demand, and each top sheet.
import { build } from "esbuild";
import { OLDEST_BROWSERS } from "./browsers.js";

await build({
  entryPoints: [
    "static/js/pages/*.js",
    "static/js/board/field.js",
    ...["lines", "picture", "storage", "tree", "workbench"].map(
      (name) => `static/js/lab/${name}.js`,
    ),
    "static/css/*.css",
    "static/icon.svg",
  ],
  outdir: "static/built",
  entryNames: "[name]",
  loader: { ".svg": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  charset: "utf8",
  target: Object.entries(OLDEST_BROWSERS).map(
    ([name, version]) => name.replace("safari_", "") + version,
  ),
});
