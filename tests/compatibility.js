// Fails on any browser API, or style, that the oldest browsers we support do not have.
// The type checker says which interface each name belongs to, and MDN's data says since when.
// Syntax needs no check, since bundle.js lowers it. A call that is guarded with `?.` may be newer.
import { globSync, readFileSync } from "node:fs";
import data from "@mdn/browser-compat-data" with { type: "json" };
import ts from "@typescript/typescript6"; // TypeScript 7 has another interface for programs
import { OLDEST_BROWSERS } from "../browsers.js";

/** Newer than the floor, but harmless where they are missing. */
const HARMLESS = [
  /^css\.properties\.(resize|cursor)/, // a touch screen has no use for them
  /^css\.selectors\.-/, // each engine reads its own
  /^css\.properties\.-webkit-tap-highlight/, // only those that draw a highlight have it
  /^css\.at-rules\.page/, // the print dialog's margins are used instead
  /^api\.Document\.fullscreenElement/, // undefined, as is right where there is no full screen
];

function lacking(feature) {
  const hasIt = (browser, oldest) =>
    [feature.__compat.support[browser]].flat().some((entry) => {
      const isPlain = !(entry.prefix || entry.alternative_name || entry.flags);
      const since = parseFloat(String(entry.version_added).replace("≤", ""));
      const isGone = entry.version_removed && !entry.partial_implementation;
      return isPlain && since <= oldest && !isGone;
    });
  const browsers = Object.entries(OLDEST_BROWSERS);
  return browsers.filter((browser) => !hasIt(...browser)).map((browser) => browser.join(" "));
}

function check(where, path) {
  const feature = path.reduce((level, name) => level?.[name], data);
  if (!feature?.__compat || HARMLESS.some((name) => name.test(path.join(".")))) return [];
  const browsers = lacking(feature);
  return browsers.length ? [`${where}: ${path.join(".")} is not in ${browsers.join(", ")}`] : [];
}

/** The interfaces that a type is or extends, under MDN's names. */
function owners(checker, type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((part) => owners(checker, part));
  const apparent = checker.getApparentType(type);
  const name = apparent.symbol?.name.replace(/^Readonly|Constructor$/, "") ?? "Array";
  const bases = (apparent.target ?? apparent).getBaseTypes() ?? [];
  const own = /^(Ui|I|Fl)\w+\d+Array$/.test(name) ? "TypedArray" : name;
  return [own, ...bases.flatMap((base) => owners(checker, base))];
}

function pathsOf(checker, node) {
  const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
  if (!declaration?.getSourceFile().fileName.includes("/lib/lib.")) return [];
  const { parent, text } = node;
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === node;
  const use = isMember ? parent : node;
  if (use.parent.questionDotToken && use.parent.expression === use) return [];
  if (!isMember) {
    const places = [["api"], ["api", "Window"], ["javascript", "builtins"]];
    return places.map((place) => [...place, text]);
  }
  const holder = parent.expression;
  const statics = [
    ["api", holder.getText(), `${text}_static`],
    ["javascript", "builtins", holder.getText(), text],
  ];
  const members = owners(checker, checker.getTypeAtLocation(holder)).flatMap((owner) => [
    ["api", owner, text],
    ["javascript", "builtins", owner, text],
  ]);
  return [...statics, ...members];
}

function checkScripts(files) {
  const options = { allowJs: true, strict: true, target: ts.ScriptTarget.ESNext, types: [] };
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();
  const problems = [];
  const visit = (node, source) => {
    if (ts.isIdentifier(node)) {
      const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      const where = `${source.fileName}:${line}`;
      problems.push(...pathsOf(checker, node).flatMap((path) => check(where, path)));
    }
    ts.forEachChild(node, (child) => visit(child, source));
  };
  for (const source of files.map((file) => program.getSourceFile(file))) visit(source, source);
  return problems;
}

/** The formatter keeps one declaration to a line, which is what this reads. */
function checkStyleLine(line, where) {
  const names = (pattern) => Array.from(line.matchAll(pattern), (found) => found[1]);
  const property = /^\s+([a-z-]+): /.exec(line)?.[1];
  const paths = property
    ? [
        ["properties", property],
        ...names(/ ([a-z-]+)/g).map((keyword) => ["properties", property, keyword]),
        ...names(/([a-z-]+)\(/g).flatMap((name) => [
          ["types", name],
          ["types", "color", name],
        ]),
        ...names(/\d([a-z]+)/g).map((unit) => ["types", "length", unit]),
      ]
    : [
        ...names(/:([a-z-]+)/g).map((name) => ["selectors", name]),
        ...names(/^@([a-z-]+)/g).map((name) => ["at-rules", name]),
      ];
  return paths.flatMap((path) => check(where, ["css", ...path]));
}

const checkStyles = (file) =>
  readFileSync(file, "utf8")
    .split("\n")
    .flatMap((line, at) => checkStyleLine(line, `${file}:${at + 1}`));

const folder = process.argv[2] ?? "static";
const [scripts, styles] = ["js", "css"].map((kind) => globSync(`${folder}/${kind}/**/*.${kind}`));
const problems = [...new Set([...checkScripts(scripts), ...styles.flatMap(checkStyles)])];
console.log([...problems, `${scripts.length + styles.length} files checked.`].join("\n"));
process.exitCode = problems.length ? 1 : 0;
