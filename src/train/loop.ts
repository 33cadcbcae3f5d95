// The training loop of one stage: steps, scores after each epoch, checkpoints, and the best model.
import { DYNAMICS_FILE, dynamicsFile } from '../evaluate/dynamics.ts';
import type { Runtime } from '../ops/ops.ts';
import type { Estimate, ModelFolder, RunEvent, Scores, StageMetrics } from '../recipe/events.ts';
import { refuse, toProblem } from '../recipe/problem.ts';
import type { StageSettings } from '../recipe/recipe.ts';
import { scheduleOf, type Best, type Checkpoints, type Progress } from './checkpoint.ts';
import { addDifficulty, documentLosses, noDifficulty } from './difficulty.ts';
import type { Plan } from './plan.ts';
import type { Session } from './session.ts';
import { stepper } from './steps.ts';
import { isHopeless, whyNothing } from './verdict.ts';

export interface StageContext {
  stage: number;
  estimate: Estimate;
  checkpoints: Checkpoints;
  /** The device's runtime, on a checkpoint's kernels if they are this device's. */
  runtimeFor(kernels?: Progress['kernels']): { runtime: Runtime; kernels: Progress['kernels'] };
  signal: AbortSignal;
}

export interface StageResult {
  stopped: boolean;
  folder: ModelFolder;
  metrics: StageMetrics;
  settings: StageSettings;
}

/** By the clock, a checkpoint comes each minute, or less often if it takes over 5% of the time. */
const CHECKPOINT = { leastGapMs: 60_000, gapInSaves: 20 };

/** A run of many short epochs would spend more time on scores and best models than on steps. */
const MOST_SCORINGS = 15;

const isBetter = (scores: Scores, best: Scores | undefined): boolean =>
  !best || (scores.f1 === best.f1 ? scores.loss < best.loss : scores.f1! > best.f1!);

export class Loop {
  private savedStep: number;
  private storedBest: Best | undefined;
  private nextSaveAt = performance.now() + CHECKPOINT.leastGapMs;

  constructor(
    private readonly plan: Plan,
    private readonly context: StageContext,
    private readonly session: Session,
    private readonly progress: Progress,
    private best: Best | undefined,
  ) {
    this.savedStep = this.step;
    this.storedBest = best;
  }

  private get step(): number {
    return this.progress.losses.length;
  }

  async *run(runtime: Runtime): AsyncGenerator<RunEvent, StageResult> {
    const { plan, session, progress } = this;
    const { signal, stage, checkpoints } = this.context;
    let test: Scores | undefined;
    let stopped = false;
    try {
      yield* this.trainWhileFinite();
      const best = this.best ?? (await this.keepAsBest(undefined));
      if (plan.splits.test.length > 0) {
        yield { type: 'activity', activity: 'evaluating' };
        await session.loadFolder(best.folder);
        // The best weights have replaced the latest, so there is no stopping from here on.
        test = await plan.task.score(session, plan.splits.test);
        yield { type: 'evaluation', stage, step: this.step, split: 'test', scores: test };
      }
    } catch (error) {
      if (!signal.aborted || error !== signal.reason) throw error;
      stopped = true;
      if (this.savedStep < this.step) yield* this.save();
    }

    const { folder, scores: dev } = this.best ?? { folder: await session.toFolder(this.step) };
    const metrics: StageMetrics = {
      objective: plan.settings.objective,
      steps: this.step,
      losses: progress.losses,
      seconds: progress.seconds,
      tokens_per_second: progress.tokens / progress.seconds || 0,
      peak_gpu_bytes: runtime.takePeakBytes(),
      epochs: progress.epochs,
      dev,
      test,
    };
    const { settings, splits } = plan;
    const additions: ModelFolder = new Map();
    if (progress.difficulty)
      additions.set(DYNAMICS_FILE, dynamicsFile(splits, documentLosses(plan, progress.difficulty)));
    if (!stopped && dev?.support && dev.recall === 0)
      yield { type: 'notice', problem: whyNothing(plan, this.step) };
    if (!stopped)
      yield* this.store(() => checkpoints.finish(metrics, scheduleOf(settings), additions));
    return { stopped, folder: new Map([...folder, ...additions]), metrics, settings };
  }

  /** A run that diverges still gives its best earlier epoch, if that had learnt anything. */
  private async *trainWhileFinite(): AsyncGenerator<RunEvent> {
    try {
      yield* this.train();
    } catch (error) {
      const problem = toProblem(error);
      if (problem.code !== 'diverged' || !this.best?.scores?.f1) throw error;
      yield { type: 'notice', problem: { code: 'kept-earlier-epoch', step: problem.step } };
    }
  }

  private async *train(): AsyncGenerator<RunEvent> {
    const { plan, progress } = this;
    const { signal, stage } = this.context;
    const takeSteps = stepper(plan, this.session);
    for (;;) {
      if (this.isScoringDue(this.step)) yield* this.scoreDev();
      if (this.step >= plan.steps || isHopeless(plan, progress.epochs)) return;
      signal.throwIfAborted();
      if (this.isSaveDue(this.step)) yield* this.save();

      const first = this.step;
      const goOn = (step: number) =>
        step === first || !(signal.aborted || this.isScoringDue(step) || this.isSaveDue(step));
      let clock = performance.now();
      for await (const { loss, tokens, places, worst } of takeSteps(first, goOn)) {
        const now = performance.now();
        // In the first epoch everything is hard.
        if (worst && this.step >= plan.stepsPerEpoch)
          addDifficulty((progress.difficulty ??= noDifficulty(plan)), places, worst);
        progress.losses.push(loss);
        progress.tokens += tokens;
        progress.seconds += (now - clock) / 1000;
        clock = now;
        const { step } = this;
        const tokensPerSecond = progress.tokens / progress.seconds;
        const secondsLeft = ((plan.steps - step) * progress.seconds) / step;
        yield { type: 'step', stage, step, steps: plan.steps, loss, tokensPerSecond, secondsLeft };
      }
    }
  }

  private isScoringDue(step: number): boolean {
    const { stepsPerEpoch, steps, splits, settings } = this.plan;
    const gap = stepsPerEpoch * Math.ceil(settings.epochs / MOST_SCORINGS);
    const isTime = step > 0 && (step % gap === 0 || step === steps);
    return isTime && splits.dev.length > 0 && this.progress.epochs.at(-1)?.step !== step;
  }

  private isSaveDue(step: number): boolean {
    const { saveSteps } = this.plan.settings;
    return (
      step > this.savedStep &&
      (saveSteps ? step % saveSteps === 0 : performance.now() >= this.nextSaveAt)
    );
  }

  private async *scoreDev(): AsyncGenerator<RunEvent> {
    const { plan, session, step } = this;
    const { stage, signal } = this.context;
    yield { type: 'activity', activity: 'evaluating' };
    const scores = await plan.task.score(session, plan.splits.dev, signal);
    if (!Number.isFinite(scores.loss)) refuse({ code: 'diverged', step });
    if (isBetter(scores, this.best?.scores)) await this.keepAsBest(scores);
    this.progress.epochs.push({ step, ...scores });
    yield { type: 'evaluation', stage, step, split: 'dev', scores };
  }

  private async keepAsBest(scores: Scores | undefined): Promise<Best> {
    return (this.best = { scores, folder: await this.session.toFolder(this.step) });
  }

  /** Stores the best model, then what `write` adds. A full disk costs the checkpoint, not the run. */
  private async *store(write: () => Promise<void>): AsyncGenerator<RunEvent, boolean> {
    try {
      if (this.best && this.best !== this.storedBest)
        await this.context.checkpoints.saveBest(this.best);
      this.storedBest = this.best;
      await write();
      return true;
    } catch (error) {
      if (toProblem(error).code !== 'disk-full') throw error;
      yield { type: 'notice', problem: { code: 'checkpoint-skipped' } };
      return false;
    }
  }

  private async *save(): AsyncGenerator<RunEvent> {
    const { checkpoints, stage } = this.context;
    yield { type: 'activity', activity: 'saving' };
    const start = performance.now();
    const saved = yield* this.store(() =>
      checkpoints.saveProgress(
        this.progress,
        this.session.network,
        this.plan.specs,
        this.plan.task.pins?.(),
      ),
    );
    const end = performance.now();
    this.nextSaveAt = end + Math.max(CHECKPOINT.leastGapMs, CHECKPOINT.gapInSaves * (end - start));
    this.savedStep = this.step;
    if (saved) yield { type: 'checkpoint', stage, step: this.step };
  }
}
