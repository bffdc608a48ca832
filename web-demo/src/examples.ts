// The one-click examples. They hold inputs only: every outcome comes from running them on the sample project.

export type Input = Record<string, unknown>;

export type Step = { label: string } & (
  | { kind: "call"; tool: string; input: Input }
  | { kind: "person"; path: string; change(text: string): string }
  | { kind: "string edit"; path: string; old: string; new: string }
);

export interface Example {
  id: string;
  name: string;
  title: string;
  text: string;
  /** The file to open. */
  path: string;
  /** The symbol to show in it. */
  symbol?: string;
  steps: Step[];
}

const CART = "src/cart.ts";
const PRICING = "src/pricing.ts";
const OLD_RATES = 'return country === "DE" ? 490 : 1290;';
const NEW_RATES = 'return country === "DE" ? 390 : 990;';

const call = (label: string, tool: string, input: Input): Step => ({ kind: "call", label, tool, input });

export const EXAMPLES: Example[] = [
  {
    id: "languages",
    name: "Four languages",
    title: "What sed cannot do, in one call",
    text: "Arguments become an object in TypeScript and keywords in Python, in whichever files make the calls. Go gets a method, and just one of two like keys changes in YAML. All of it applies, or none.",
    path: "src/payments.ts",
    symbol: "chargeCard",
    steps: [
      call("Change the shop", "ast_edit", {
        operations: [
          {
            action: "change_signature",
            name: "chargeCard",
            newCode: "gateway: Gateway, { card, amount }: { card: string; amount: Cents }",
          },
          { action: "change_signature", name: "best_sellers", newCode: "self, *, count=3" },
          {
            action: "add_method",
            name: "Shelf",
            newCode: "func (s *Shelf) Has(sku string) bool {\n\treturn s.counts[sku] > 0\n}",
          },
          { path: "shop.yaml", action: "set_value", name: "payments.attempts", value: "5" },
        ],
      }),
    ],
  },
  {
    id: "batch",
    name: "Three-step batch",
    title: "Three edits, one call, no line numbers",
    text: "The model names the symbol and says what to do. It never reads the file or quotes it back, and the import joins the one already there.",
    path: CART,
    symbol: "Cart.total",
    steps: [
      call("Add a discount to the total", "ast_edit", {
        path: CART,
        operations: [
          { action: "add_named_import", value: "./pricing.js", newCode: "applyDiscount" },
          { action: "add_parameter", name: "Cart.total", value: "discount = 0" },
          { action: "insert_statement", name: "Cart.total", index: -1, newCode: "sum = applyDiscount(sum, discount);" },
        ],
      }),
    ],
  },
  {
    id: "codemod",
    name: "Codemod",
    title: "One pattern, every call",
    text: "The pattern is code, so it matches across lines and never in a comment or a string. Where the new code needs parentheses, it gets them.",
    path: PRICING,
    symbol: "addTax",
    steps: [
      call("Work the percentage out in place", "replace_all", {
        pattern: "percentOf($AMOUNT, $PERCENT)",
        replacement: "Math.round($AMOUNT * $PERCENT / 100)",
        structural: true,
      }),
    ],
  },
  {
    id: "signature",
    name: "Signature change",
    title: "Change the parameters, and the calls follow",
    text: "The model gives only the name and the new list. Each call is rewritten, however its file imports the function, and the answer says if one may be left.",
    path: "src/money.ts",
    symbol: "formatMoney",
    steps: [
      call("Put the currency first", "ast_edit", {
        action: "change_signature",
        name: "formatMoney",
        newCode: "currency: string, amount: Cents",
      }),
    ],
  },
  {
    id: "rollback",
    name: "Rollback",
    title: "All or nothing, across files",
    text: "Two steps are fine, but the third misspells its symbol. No file is left half edited, and the answer names the address that was likely meant. Correct the name and run it again.",
    path: CART,
    symbol: "Cart.total",
    steps: [
      call("Pass the country through", "ast_edit", {
        operations: [
          { path: PRICING, action: "add_parameter", name: "addTax", value: 'country = "DE"' },
          { path: CART, action: "add_parameter", name: "Cart.summary", value: 'country = "DE"' },
          { path: CART, action: "add_parameter", name: "Cart.totl", value: 'country = "DE"' },
        ],
      }),
    ],
  },
  {
    id: "broken",
    name: "Broken code",
    title: "Broken code never reaches the file",
    text: "This body lacks a closing bracket. A string edit would write it and report success. Here the model gets the line and the cause.",
    path: CART,
    symbol: "Cart.total",
    steps: [
      call("Rewrite the total", "ast_edit", {
        path: CART,
        action: "set_body",
        name: "Cart.total",
        newCode:
          "const sum = this.items.reduce((all, item) => all + item.price * item.quantity, 0;\nreturn addTax(sum);",
      }),
    ],
  },
  {
    id: "reformat",
    name: "After a reformat",
    title: "A formatter breaks string edits, not symbol edits",
    text: "The file is reformatted after the model read it. The same old and new text then goes to a plain string edit, and to an edit of the symbol.",
    path: PRICING,
    symbol: "shippingCost",
    steps: [
      call("The model reads the function", "read_code", { path: PRICING, name: "shippingCost" }),
      {
        kind: "person",
        label: "A formatter turns spaces to tabs and wraps a line",
        path: PRICING,
        change: (text) => text.replace(" ? 490 : 1290", "\n    ? 490\n    : 1290").replaceAll("  ", "\t"),
      },
      { kind: "string edit", label: "By string", path: PRICING, old: OLD_RATES, new: NEW_RATES },
      call("By symbol", "ast_edit", {
        path: PRICING,
        action: "replace_in_body",
        name: "shippingCost",
        value: OLD_RATES,
        newCode: NEW_RATES,
      }),
    ],
  },
  {
    id: "stale",
    name: "Stale edit",
    title: "Nobody's work is overwritten",
    text: "You fix a function after the model read it. Its rewrite would erase your fix, so it is refused, and the model gets the code as it is now.",
    path: PRICING,
    symbol: "applyDiscount",
    steps: [
      call("The model reads the function", "read_code", { path: PRICING, name: "applyDiscount" }),
      {
        kind: "person",
        label: "You add a range check to it",
        path: PRICING,
        change: (text) =>
          text.replace("  return amount - ", '  if (percent > 100) throw new RangeError("percent");\n$&'),
      },
      call("The model rewrites it from memory", "ast_edit", {
        path: PRICING,
        action: "set_body",
        name: "applyDiscount",
        newCode: "return percentOf(amount, 100 - percent);",
      }),
    ],
  },
  {
    id: "rename",
    name: "Rename across files",
    title: "One rename, every importer",
    text: "The declaration, its imports and its uses change together, through a namespace import too. The same word in a comment stays.",
    path: "src/money.ts",
    symbol: "formatMoney",
    steps: [
      call("Rename formatMoney", "ast_edit", {
        path: "src/money.ts",
        action: "rename_global",
        name: "formatMoney",
        value: "formatPrice",
      }),
    ],
  },
  {
    id: "map",
    name: "Repo map",
    title: "The project, in as many tokens as you can spare",
    text: "Files and symbols are ranked by how the code uses them. Drag the budget: the least important go first, and the map says what it left out.",
    path: "src/checkout.ts",
    steps: [call("Map the project", "repo_map", { max_tokens: 200 })],
  },
  {
    id: "retry",
    name: "Find the retry loop",
    title: "Search by what code does",
    text: "Four definitions here mention TimeoutError. Conditions on the syntax tree keep the one that catches it and sleeps in a bounded loop. Comments and strings do not count.",
    path: "src/payments.ts",
    symbol: "chargeCard",
    steps: [
      call("Find a bounded retry", "code_search", {
        pattern: "TimeoutError",
        conditions: [
          { id: "bounded", test: "bounded_loop" },
          { id: "catches", test: "catches", inside: "loop" },
          { id: "sleeps", test: "calls", value: "sleep", inside: "catch" },
        ],
      }),
    ],
  },
];
