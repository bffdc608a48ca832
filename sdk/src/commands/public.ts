// What the package exports of this area.
export type { CommandStatus, ObservationKind, TestCounts } from "../../wasm/bindings.js";
export type { Check, CheckKind } from "./checks/check.js";
export type { CommandHost, HostProcess, LogFile, ProcessExit, ProcessRequest, StreamName } from "./host.js";
export { type CommandEvent, CommandMonitor, type CommandView } from "./monitor.js";
export type { Observation, ObservedFailure } from "./observation.js";
export type { CommandData } from "./report.js";
