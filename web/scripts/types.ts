// Writes the reflection's types from its JSON schema, so that they cannot drift from the compiler's.

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";
import { inWeb } from "./paths.js";

// The schema is for reading, where any field may be left out. The compiler writes them all.
const schema = JSON.parse(readFileSync(inWeb("../crates/hlslc/reflection.schema.json"), "utf8"), (key, it) => {
  if (key === "default") return undefined;
  // A reference with a description of its own would become a copy of its type.
  if (it?.$ref) return { $ref: it.$ref };
  return it?.type === "object" && it.properties ? { ...it, required: Object.keys(it.properties) } : it;
});
const bannerComment = "// Generated from crates/hlslc/reflection.schema.json.";
writeFileSync(
  inWeb("src/reflection.ts"),
  await compile(schema, "Reflection", { bannerComment, additionalProperties: false }),
);
