// Prints a line for each fault in the .css and .js files of a folder.

import { readdirSync, readFileSync } from "node:fs";
import { scriptFaults } from "./scripts.js";
import { styleFaults } from "./styles.js";

process.chdir(process.argv[2]);
const ending = (suffix) => readdirSync(".").filter((file) => file.endsWith(suffix));

for (const file of ending(".css")) for (const fault of styleFaults(file, readFileSync(file, "utf8"))) console.log(fault);
for (const fault of scriptFaults(ending(".js"))) console.log(fault);
