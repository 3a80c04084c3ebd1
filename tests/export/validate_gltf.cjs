// Prints Khronos's errors and warnings about each GLB file, as JSON. NODE_PATH finds the validator.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

const WARNING = 1;

async function complaints(path) {
  const { issues } = await validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
  return issues.messages.filter((message) => message.severity <= WARNING);
}

Promise.all(process.argv.slice(2).map(complaints)).then((all) => console.log(JSON.stringify(all)));
