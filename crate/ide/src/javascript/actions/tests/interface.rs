use crate::testing::*;

const SHOP: &str = r#"export class Shop<T extends Item = Item> {
  static count = 0;
  #key = 1;
  private cache?: T;
  /** Its name. */
  readonly name = "shop";
  close = async (now = false) => {};
  constructor(public owner: string, private db: Db, plain: 1) {}
  get size(): number { return 1; }
  get open() { return true; }
  set open(value) {}
  find(id: string): T;
  find(id: number): T;
  find(id: any) { return id; }
  async load<K>(limit = 10, key: K, ...rest: K[]) { return this.db.load(); }
}
"#;

const INTERFACE: &str = "export interface IShop<T extends Item = Item> {
  /** Its name. */
  readonly name: string;
  close: (now?: boolean) => Promise<void>;
  owner: string;
  readonly size: number;
  open: boolean;
  find(id: string): T;
  find(id: number): T;
  load<K>(limit: number, key: K, ...rest: K[]): Promise<unknown>;
}
";

#[test]
fn extract_interface() {
    cases! {
        "extract_interface": TS
            .edits(SHOP, named("extract_interface", "Shop"), &format!("{SHOP}\n{INTERFACE}"))
            .says("no type for load");
        "extract_interface with a name": TS.edits(
            "const A = class {}\n", on("extract_interface", "A", "Shape"), "const A = class {}\n\ninterface Shape {}\n",
        );
        "extract_interface over a name":
            TS.refuses("class A {}\ntype IA = 1;", named("extract_interface", "A"), Conflict);
        "extract_interface in JavaScript": JS.refuses("class A {}", named("extract_interface", "A"), UnsupportedAction);
    }
}
