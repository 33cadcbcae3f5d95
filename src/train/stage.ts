// Brings one stage to where its loop can run: finished already, resumed, or begun afresh.
import type { RunEvent } from '../recipe/events.ts';
import { unrecordedSettings } from '../recipe/settings.ts';
import { fitToBudget } from './budget.ts';
import { scheduleOf, type Schedule } from './checkpoint.ts';
import { Loop, type StageContext, type StageResult } from './loop.ts';
import { withTrainedHead } from './mlm-head.ts';
import { hasBudget, withSettings, type Plan } from './plan.ts';
import { initialWeights, openSession } from './session.ts';
import { WORD_TABLE } from './used-rows.ts';

/** Continues from the stage's checkpoint if it has one. A stop before the first step throws. */
export async function* trainStage(
  planned: Plan,
  context: StageContext,
): AsyncGenerator<RunEvent, StageResult> {
  const { stage, checkpoints, signal } = context;
  const { objective } = planned.settings;
  const begin = ({ settings, steps }: Plan, resumedAt: number): RunEvent => {
    const estimate = { ...context.estimate, settings, steps };
    return { type: 'stage', stage, objective, estimate, resumedAt };
  };
  const resumed = (schedule: Schedule | undefined): Plan =>
    withSettings(
      planned,
      schedule ?? unrecordedSettings(planned.stage, planned.model.defaults, planned.stepsPerEpoch),
    );

  const finished = await checkpoints.readFinished();
  if (finished) {
    const { metrics, folder, schedule } = finished;
    const plan = resumed(schedule);
    yield begin(plan, metrics.steps);
    return { stopped: false, folder, metrics, settings: plan.settings };
  }
  const saved = await checkpoints.readProgress();
  const { runtime, kernels } = context.runtimeFor(saved?.value.kernels);
  let plan = saved ? resumed(saved.value.schedule) : planned;
  if (hasBudget(plan)) {
    yield { type: 'activity', activity: 'pacing' };
    plan = await fitToBudget(plan, runtime, signal);
  }
  runtime.takePeakBytes();
  yield begin(plan, saved?.value.losses.length ?? 0);
  yield { type: 'activity', activity: 'loading' };

  const isPretrained = plan.task.weights.has(WORD_TABLE);
  const needsHead = objective === 'mlm' && isPretrained && !saved;
  const weights = needsHead ? yield* withTrainedHead(plan, runtime, signal) : initialWeights(plan);
  const wanted = saved?.value.capacity ?? plan.capacity.wanted;
  const session = await openSession(plan, runtime, { ...plan.capacity, wanted });
  try {
    const { capacity } = session;
    if (capacity < wanted)
      yield { type: 'notice', problem: { code: 'smaller-micro-batches', tokens: capacity } };
    await session.load(weights);
    if (saved) await checkpoints.restore(saved, session.network, plan.specs);
    else signal.throwIfAborted();

    const progress = {
      losses: [],
      epochs: [],
      tokens: 0,
      seconds: 0,
      ...saved?.value,
      capacity,
      kernels,
      schedule: scheduleOf(plan.settings),
    };
    const loop = new Loop(
      plan,
      context,
      session,
      progress,
      saved && (await checkpoints.readBest()),
    );
    return yield* loop.run(runtime);
  } finally {
    session.network.dispose();
  }
}
