// What the benchmarks share: medians, and a table of ratios beside a peer.
import { existsSync, readFileSync } from "node:fs";

/** On Linux `maxRSS` starts at the parent's size, so the kernel's mark for this program is read instead. */
export function peakMegabytes() {
  const status = existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "";
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS) / 1024;
}

export function median(values) {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];
}

export async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each contender. They take turns, so that noise hits them alike. */
export async function race(contenders, { rounds, warmUp = 0 }) {
  const times = contenders.map(() => []);
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [index, work] of contenders.entries()) {
      const time = await milliseconds(() => work(round));
      if (round >= warmUp) times[index].push(time);
    }
  }
  return times.map(median);
}

/** One row of the report. Less is better, so a ratio above 1 is in our favour. */
export function report(work, ours, peerName, peer, unit = "ms") {
  const figure = (value) => `${value.toFixed(value < 10 ? 2 : 0)} ${unit}`;
  console.log(
    `| ${work} | ${figure(ours)} | ${peerName} ${figure(peer)} | ${(peer / ours).toFixed(peer < ours ? 2 : 1)}× |`,
  );
}
