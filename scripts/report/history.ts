import type { DesiredState } from "../../core/desired-state.js";
import { type Interest, sayTheSame } from "../../features/report/access/same-documents.js";
import type { DatedCommit, History, Version } from "../../features/report/subject.js";
import { checkCatalogFiles, refusedBy } from "../../model/load-catalog.js";
import { isCatalogFile } from "../../model/reading/folder.js";
import type { SourceFile } from "../../model/yaml/source.js";
import { catalogAt } from "../cli/catalog-at.js";
import { progress } from "../cli/command.js";
import { desiredStateOf } from "../cli/desired-state.js";
import { type Checked, withRootsChecked } from "../config/checked.js";
import type { Config } from "../config/config.js";
import { configPaths, hasConfigElsewhere, type Repository, type Step } from "./repository.js";

/** The commits whose files are asked of git at once. */
const STEPS_READ = 200;
const QUIET_MS = 15_000;
/** What a link, or a config that can't be compiled, may lead to. */
const REACHABLE = /\.(ya?ml|[cm]?[jt]sx?|json)$/i;

interface Start {
  readonly commit: string;
  /** The catalog's folder there. */
  readonly path: string;
}

/** One commit's changes to the catalog's files. */
interface Edit {
  readonly commit: DatedCommit;
  readonly before: readonly SourceFile[];
  readonly after: readonly SourceFile[];
}

type Files = Map<string, SourceFile>;

function replace(files: Files, going: readonly SourceFile[], coming: readonly SourceFile[]): void {
  for (const { path } of going) files.delete(path);
  for (const file of coming) files.set(file.path, file);
}

const desiredOf = ({ catalog, config }: Checked): DesiredState | undefined =>
  catalog && desiredStateOf(catalog, config);

/**
 * A catalog's versions in git. Its files are kept in memory and taken back commit by commit. Only a config or a
 * link needs a checkout, which goes to a temporary folder.
 */
export class GitHistory implements History {
  invalid: DatedCommit[] = [];
  isCutShort = false;
  private shownAt = Date.now();

  constructor(
    private readonly repository: Repository,
    private readonly commit: string,
    private readonly path: string,
    /** Today's. It serves for a catalog at the top of its repository, beside which git has nothing. */
    private readonly config?: Config,
  ) {}

  /** The newest valid version, as it is written. */
  async newest(): Promise<Version | undefined> {
    for await (const version of this.versions()) return version;
    return undefined;
  }

  async *versions(interest?: () => Interest): AsyncGenerator<Version> {
    this.invalid = [];
    let start: Start | undefined = { commit: this.commit, path: this.path };
    while (start) start = yield* this.stretch(start, interest);
  }

  /** The versions from a commit back, for as long as the folder and the config stay. It returns where to go on. */
  private async *stretch(
    start: Start,
    interest?: () => Interest,
  ): AsyncGenerator<Version, Start | undefined> {
    const { repository } = this;
    const { commit, path } = start;
    const stored = await repository.files(commit, [path || ".", ...configPaths(path)]);
    const hasConfig = configPaths(path).some((file) => stored.has(file));
    const hasLink = [...stored].some(([file, { isLink }]) => isLink && file.startsWith(path));
    const outside = hasConfigElsewhere(path) && hasConfigElsewhere(repository.path) ? this.config : undefined;
    const checked = hasConfig || hasLink ? await catalogAt(repository.top, path, commit, outside) : undefined;
    if (checked && (hasLink || !checked.config)) return yield* this.alone(start, checked);

    const config = checked?.config ?? outside;
    const sources = configPaths(path, config);
    const isOwn = (file: string): boolean => file.startsWith(path) && isCatalogFile(file.slice(path.length));
    const own = [...stored].filter(([file]) => isOwn(file));
    const contents = repository.blobs(own.map(([, { blob }]) => blob));
    const files: Files = new Map();
    for (const [file, { blob }] of own) {
      const name = file.slice(path.length);
      files.set(name, { path: name, content: contents.get(blob)! });
    }

    const steps = await repository.steps(commit, [path || ".", ...sources]);
    const alike: Edit[] = [];
    for (const [step, edit] of this.edits(steps, path, isOwn)) {
      const endsStretch = step.changes.some(
        (change) => sources.includes(change.path) || change.before?.isLink,
      );
      alike.push(edit);
      const isNew = files.size > 0 && files.size === edit.after.length && edit.before.length === 0;
      const isLast = endsStretch || isNew || step === steps.at(-1);
      // An extension's root may go by any field.
      const isAlike =
        interest && sayTheSame(edit.before, edit.after, config?.roots.length ? undefined : interest());
      if (isLast || !isAlike) yield* this.firstValid(alike.splice(0), files, config);
      if (isLast) return this.before(step, path, isNew);
      replace(files, edit.after, edit.before);
    }
    return undefined;
  }

  /** One version that only a checkout can read, dated by the last commit that may have changed it. */
  private async *alone(
    { commit, path }: Start,
    checked: Checked,
  ): AsyncGenerator<Version, Start | undefined> {
    const { repository } = this;
    let [step] = await repository.steps(commit, [], 1);
    const matters = ({ changes }: Step): boolean =>
      changes.some((change) => change.path.startsWith(path) || REACHABLE.test(change.path));
    while (step?.parent && !matters(step)) [step] = await repository.steps(step.parent, [], 1);
    if (!step) return undefined;
    const dated = { id: step.id, date: step.date };
    const desired = desiredOf(checked);
    if (desired) yield { commit: dated, desired };
    else this.invalid.push(dated);
    const isNew =
      step.parent !== undefined && (await repository.files(step.parent, [path || "."])).size === 0;
    return this.before(step, path, isNew);
  }

  private async before(step: Step, path: string, isNew: boolean): Promise<Start | undefined> {
    this.isCutShort = await this.repository.isCutAt(step);
    if (step.parent === undefined) return undefined;
    const earlier = isNew ? await this.repository.movedFrom(step, path) : undefined;
    return { commit: step.parent, path: earlier ?? path };
  }

  private *edits(
    steps: readonly Step[],
    path: string,
    isOwn: (file: string) => boolean,
  ): Generator<[Step, Edit]> {
    for (let first = 0; first < steps.length; first += STEPS_READ) {
      const some = steps.slice(first, first + STEPS_READ);
      const ids = some
        .flatMap(({ changes }) => changes.filter((change) => isOwn(change.path)))
        .flatMap(({ before, after }) => [before?.blob ?? [], after?.blob ?? []].flat());
      const contents = this.repository.blobs([...new Set(ids)]);
      for (const step of some) {
        const filesOf = (side: "before" | "after"): SourceFile[] =>
          step.changes.flatMap(({ path: file, [side]: stored }) =>
            stored && isOwn(file)
              ? { path: file.slice(path.length), content: contents.get(stored.blob)! }
              : [],
          );
        const commit = { id: step.id, date: step.date };
        yield [step, { commit, before: filesOf("before"), after: filesOf("after") }];
      }
    }
  }

  /** Of commits that give the same access, the oldest valid one. They come newest first, and `oldest` is the last's. */
  private async *firstValid(alike: readonly Edit[], oldest: Files, config?: Config): AsyncGenerator<Version> {
    const files = new Map(oldest);
    for (const { commit, before, after } of alike.toReversed()) {
      replace(files, before, after);
      if (files.size === 0) continue;
      this.showProgress(commit);
      const checked = checkCatalogFiles([...files.values()], config?.extensions);
      const desired = desiredOf(await withRootsChecked(checked, config).catch(refusedBy));
      if (desired) {
        yield { commit, desired };
        return;
      }
      this.invalid.push(commit);
    }
  }

  private showProgress({ date }: DatedCommit): void {
    if (Date.now() < this.shownAt + QUIET_MS) return;
    this.shownAt = Date.now();
    progress(
      `Reading the history, at ${date.slice(0, 10)}. A narrower question is quicker, and so is --no-since.`,
    );
  }
}
