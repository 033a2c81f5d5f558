// What the scripts use that an old browser lacks, and names that are undefined or unused.
// TypeScript reads them as they are, and says whose method each call is.

import { basename } from "node:path";
import ts from "typescript";
import { data, judge } from "./support.js";

const OPTIONS = {
  allowJs: true,
  checkJs: true,
  noUnusedLocals: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ES2022,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  lib: ["lib.esnext.full.d.ts"],
  types: [],
};
// Of TypeScript's complaints we want those about names and syntax, and not those about types.
const UNDEFINED = [2304, 2305, 2307, 2459, 2552, 2613, 2614, 2662, 2663, 2724, 18004];
const UNUSED = [6133, 6192, 6198, 6199];
const isWanted = ({ code }) => code < 2000 || UNDEFINED.includes(code) || UNUSED.includes(code);

const owners = { ...data.api, ...data.javascript.builtins };
const own = (owner, name) => (owner && Object.hasOwn(owner, name) ? owner[name] : undefined);
const membersNamed = (name) => Object.values(owners).map((owner) => own(owner, name));

function nodesOf(node) {
  const nodes = [node];
  node.forEachChild((child) => void nodes.push(...nodesOf(child)));
  return nodes;
}

export function scriptFaults(files) {
  const program = ts.createProgram(files, OPTIONS);
  const checker = program.getTypeChecker();
  const sources = files.map((file) => program.getSourceFile(file));
  const nodes = sources.flatMap(nodesOf);
  const isOurs = (symbol) => symbol?.declarations?.some((each) => sources.includes(each.getSourceFile()));
  const defined = nodes.filter((node) => ts.isClassElement(node) || ts.isObjectLiteralElement(node));
  const ourMembers = new Set(defined.map((node) => node.name?.text));

  /** Where the owner's type is unknown, it may be any owner that has a member of this name. */
  function memberFaults(owner, name) {
    const type = checker.getApparentType(checker.getTypeAtLocation(owner));
    const symbol = type.getProperty(name);
    if (isOurs(symbol) || (!symbol && ourMembers.has(name))) return [];
    const declaredIn = (symbol?.declarations ?? []).map((each) => each.parent.name?.text);
    const homes = declaredIn.map((home) => own(owners, home?.replace(/^Readonly|(?<=Iterator)Object$/, "")));
    const global = own(owners, owner.getText());
    const known = own(global, `${name}_static`) ?? [global, ...homes].map((home) => own(home, name)).find(Boolean);
    const isCalled = ts.isCallExpression(owner.parent.parent) && owner.parent.parent.expression === owner.parent;
    const isMixedIn = homes.length > 0 && !homes.some(Boolean);
    return judge(`.${name}`, known ? [known] : isCalled || isMixedIn ? membersNamed(name) : []);
  }

  function faultsOf(node) {
    if (ts.isPropertyAccessExpression(node)) return memberFaults(node.expression, node.name.text);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      return memberFaults(node.parent, (node.propertyName ?? node.name).text);
    }
    const symbol = ts.isIdentifier(node) && node.parent.name !== node && checker.getSymbolAtLocation(node);
    if (!symbol || isOurs(symbol)) return [];
    return judge(node.text, [own(owners, node.text) ?? own(owners.Window, node.text)]);
  }

  const place = (source, at) => `${basename(source.fileName)}:${source.getLineAndCharacterOfPosition(at).line + 1}`;
  const complaints = sources.flatMap((source) => ts.getPreEmitDiagnostics(program, source)).filter(isWanted);
  return [
    ...complaints.map(({ file, start, messageText }) => `${place(file, start)}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`),
    ...nodes.flatMap((node) => faultsOf(node).map((fault) => `${place(node.getSourceFile(), node.getStart())}: ${fault}`)),
  ];
}
