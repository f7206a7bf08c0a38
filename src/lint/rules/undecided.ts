import { type Finding, findingsFor, type Rule } from '../rule.ts';
import type { OpenQuestion, Stop } from '../subjects.ts';

export const undecided = {
  name: 'undecided',
  description: 'The search ended before it had an answer.',
  severity: 'error',
  stage: 'stop',
  check: (questions: readonly OpenQuestion[]): readonly Finding[] => findingsFor(questions, describe),
} as const satisfies Rule<'stop'>;

export const STOPS: Record<Stop, { cause: string; remedy: string }> = {
  time: { cause: 'The time ran out', remedy: 'Raise --time-limit' },
  work: { cause: 'The work budget ran out', remedy: 'Raise --work-limit' },
  memory: { cause: 'The memory ran out', remedy: 'Raise --memory' },
  exhausted: { cause: 'The chosen searches ended', remedy: 'Let the exact search run too' },
  interrupted: { cause: 'The run was stopped', remedy: 'Run it again' },
  crashed: { cause: 'The search crashed', remedy: 'Run it again with a lower --memory' },
};

function describe({ question, stop, instead, alternative, at }: OpenQuestion): Finding {
  const { cause, remedy } = stop ? STOPS[stop] : (instead ?? { cause: 'The search ended', remedy: 'Loosen the claim' });
  const message = `${cause} before it was known whether ${question}. ${remedy}${alternative ? `, or ${alternative}` : ''}.`;
  return { message, at };
}
