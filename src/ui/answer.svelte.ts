import { untrack } from 'svelte';
import { Task, type Call } from './task.svelte.ts';

/** Asks again whenever the question changes, while the component that made it is shown. */
export class Answer<Question, Value> extends Task {
  /** Stays while the next one is awaited. */
  last = $state.raw<{ question: Question; value: Value }>();
  /** Undefined unless it answers the question as it now stands. */
  value = $state.raw<Value>();

  /** An undefined question is not asked. */
  constructor(
    question: () => Question | undefined,
    ask: (question: Question, call: Call) => Promise<Value>,
  ) {
    super();
    $effect(() => {
      const asked = question();
      this.value = undefined;
      if (asked === undefined) return;
      void untrack(() =>
        this.measure(async (call) => {
          const value = await ask(asked, call);
          if (!call.signal.aborted) this.last = { question: asked, value: (this.value = value) };
        }),
      );
      return this.cancel;
    });
  }
}
