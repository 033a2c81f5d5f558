// What a style sheet uses that an old browser lacks.

import { parse, walk } from "css-tree";
import { data, judge } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;

const named = (name, tree) =>
  Object.entries(tree).flatMap(([key, branch]) =>
    key === "__compat" ? [] : [...(key === name ? [branch] : []), ...named(name, branch)],
  );
const vendor = (name) => name.match(/^-(webkit|moz)-/)?.[0];

function faultsOf(node, { declaration, block, rule, atrule }) {
  const { name, property, unit } = node;
  if (vendor(`${name ?? property}`)) return []; // meant for one browser, and ignored by the rest
  switch (node.type) {
    case "Declaration": {
      if (property.startsWith("--") || !block) return [];
      const known = properties[property] ?? atRules[atrule?.name]?.[property];
      const twins = block.children.toArray().filter((each) => each.property?.endsWith(`-${property}`));
      return known ? judge(property, [known], twins.map((each) => vendor(each.property))) : [`${property} is no property`];
    }
    case "Identifier":
      return declaration ? judge(`${declaration.property}: ${name}`, [properties[declaration.property]?.[name]]) : [];
    case "Function": {
      const isRelative = node.children.first?.name === "from";
      const meanings = [...named(name, types), properties[declaration?.property]?.[name]];
      return judge(`${name}()`, isRelative ? [types.color[name]?.relative_syntax] : meanings);
    }
    case "Dimension":
      return judge(`The unit ${unit}`, [types.length[unit]]);
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return judge(`:${name}`, [selectors[name]]);
    case "Atrule":
      return [...judge(`@${name}`, [atRules[name]]), ...(rule ? judge("Nesting", [selectors.nesting]) : [])];
    case "Rule":
      return rule ? judge("Nesting", [selectors.nesting]) : [];
    case "Feature":
      return judge(`(${name})`, [atRules.media[name]]);
    default:
      return [];
  }
}

export function styleFaults(file, text) {
  const faults = [];
  const onParseError = ({ line, message }) => faults.push(`${file}:${line}: ${message}`);
  walk(parse(text, { positions: true, parseCustomProperty: true, onParseError }), function (node) {
    faults.push(...faultsOf(node, this).map((fault) => `${file}:${node.loc.start.line}: ${fault}`));
  });
  return faults;
}
