// The real packages of the soak. A `probe` is a program in the package's own tree, so edits must keep it working too.

const TYPED = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: "esnext",
  module: "esnext",
  moduleResolution: "bundler",
  jsx: "react-jsx",
  types: [],
};

export const PACKAGES = {
  rxjs: {
    folder: "rxjs/src",
    compilerOptions: TYPED,
    probe: [
      "src/probe.ts",
      `import * as rx from "./index";
const show = (label: string, source: rx.Observable<unknown>) =>
  source.pipe(rx.toArray()).subscribe({ next: (all) => console.log(label, JSON.stringify(all)), error: (error) => console.log(label, error.message) });
const numbers = rx.range(1, 6);
show("map", numbers.pipe(rx.map((n) => n * 2), rx.filter((n) => n > 4), rx.scan((a, b) => a + b, 0)));
show("merge", numbers.pipe(rx.mergeMap((n) => rx.of(n, -n)), rx.distinct(), rx.take(5), rx.pairwise()));
show("group", numbers.pipe(rx.groupBy((n) => n % 2), rx.concatMap((group) => group.pipe(rx.count()))));
show("join", rx.combineLatest([rx.zip(numbers, rx.from("abc")), rx.forkJoin([numbers, rx.defer(() => rx.of(1))])]));
show("error", rx.concat(numbers, rx.throwError(() => new Error("x"))).pipe(rx.retry(1), rx.catchError(() => rx.EMPTY), rx.bufferCount(5)));
show("empty", rx.EMPTY.pipe(rx.first()));
const clock = new rx.VirtualTimeScheduler();
show("time", rx.interval(10, clock).pipe(rx.delay(5, clock), rx.switchMap((n) => rx.timer(3, clock).pipe(rx.map(() => n))), rx.throttleTime(15, clock), rx.take(3), rx.share()));
clock.flush();
const replay = new rx.ReplaySubject<number>(2);
numbers.subscribe(replay);
show("replay", replay.pipe(rx.withLatestFrom(new rx.BehaviorSubject(0)), rx.shareReplay(1)));
`,
    ],
  },
  zod: {
    folder: "zod/src",
    // Its tests and benchmarks import packages that are not installed. The locales are sixty files of one shape.
    isKept: (path) => !/(^|\/)(tests|benchmarks)\//.test(path),
    isAimedAt: (path) => !path.includes("/locales/"),
    compilerOptions: TYPED,
    probe: [
      "src/probe.ts",
      `import * as z3 from "./v3/index.js";
import * as z from "./v4/classic/index.js";
const inputs = [{ id: 1, mail: "a@b.co", tags: ["x"], kind: "a" }, { id: 0.5, mail: "no", tags: [], kind: "c", more: 1 }, null];
const now = z.object({ id: z.number().int(), mail: z.email(), tags: z.array(z.string().trim()).min(1), kind: z.enum(["a", "b"]), note: z.union([z.string(), z.null()]).default("") });
const old = z3.object({ id: z3.number().int(), mail: z3.string().email(), tags: z3.array(z3.string()).min(1), kind: z3.enum(["a", "b"]) }).strict();
for (const input of inputs) {
  const [a, b] = [now.safeParse(input), old.safeParse(input)];
  console.log(JSON.stringify(a.data), a.error?.issues.map((it) => it.message), JSON.stringify(b.data), b.error?.issues.map((it) => it.message));
}
console.log(Object.keys(z.toJSONSchema(now).properties ?? {}));
`,
    ],
  },
  "router-core": { folder: "@tanstack/router-core/src", compilerOptions: TYPED },
  "react-router": { folder: "@tanstack/react-router/src", compilerOptions: TYPED },
  express: {
    folder: "express/lib",
    probe: [
      "src/probe.js",
      `const express = require("./express");
const app = express();
app.set("json spaces", 1);
app.use(express.json());
app.get("/a/:id", (req, res) => res.status(201).cookie("c", "1").json({ id: req.params.id, q: req.query, host: req.hostname, html: req.accepts("html") }));
app.post("/b", (req, res) => res.type("text").vary("x").send(req.is("json") + req.body.n));
app.get("/c", (_req, res) => res.redirect("/a/1"));
const server = app.listen(0, "127.0.0.1", async () => {
  const post = { method: "POST", body: '{"n":1}', headers: { "content-type": "application/json" } };
  for (const [path, options] of [["/a/7?x=1"], ["/b", post], ["/c", { redirect: "manual" }], ["/none"]]) {
    const answer = await fetch("http://127.0.0.1:" + server.address().port + path, options);
    console.log(answer.status, answer.headers.get("etag"), answer.headers.get("content-type"), await answer.text());
  }
  process.exit();
});
`,
    ],
  },
  three: {
    folder: "three/src",
    type: "module",
    isAimedAt: (path) => /^src\/(math|core|geometries|cameras)\/[^/]*$/.test(path),
    probe: [
      "src/probe.js",
      `import { Box3, BoxGeometry, Color, Euler, Frustum, Matrix4, Mesh, PerspectiveCamera, Quaternion, Raycaster, Scene, SphereGeometry, TorusGeometry, Vector2, Vector3 } from "./Three.Core.js";
const scene = new Scene();
for (const geometry of [new BoxGeometry(1, 2, 3), new SphereGeometry(1, 8, 6), new TorusGeometry()]) {
  const mesh = new Mesh(geometry.clone().rotateX(0.3));
  mesh.quaternion.copy(new Quaternion().setFromEuler(new Euler(0.1, 0.2, 0.3)));
  mesh.geometry.computeVertexNormals();
  scene.add(mesh);
}
const camera = new PerspectiveCamera(50, 1, 0.1, 100);
camera.position.set(0.1, 0.2, 9);
camera.lookAt(new Vector3());
scene.add(camera).updateMatrixWorld();
const caster = new Raycaster();
caster.setFromCamera(new Vector2(0.01, 0.02), camera);
const view = new Frustum().setFromProjectionMatrix(new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
console.log(caster.intersectObjects(scene.children).map((hit) => hit.distance), new Box3().setFromObject(scene).getSize(new Vector3()).toArray());
console.log(view.intersectsObject(scene.children[0]), new Color("teal").lerp(new Color(0xff0000), 0.5).getHexString(), scene.toJSON().geometries.length);
`,
    ],
  },
};
