export { type DriftCheck, isStillDrifted, readLastDrift } from "./last-drift.js";
