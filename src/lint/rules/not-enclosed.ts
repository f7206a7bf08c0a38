import { findGaps } from '../gaps.ts';
import { type Finding, findingsFor, NOTHING, type RuleOn } from '../rule.ts';
import type { Survey } from '../survey.ts';

export const notEnclosed = {
  name: 'not-enclosed',
  description: 'The player can walk to the edge of the board.',
  severity: 'error',
  dataFault: 'playable',
  check(survey: Survey): readonly Finding[] {
    if (!survey.reachesEdge) return NOTHING;
    return findingsFor(findGaps(survey), (squares: number[]): Finding => {
      const remedy =
        survey.board.squares[squares[0]] || survey.board.players.includes(squares[0])
          ? 'Build a wall around this square.'
          : 'Close it with a wall.';
      return { message: `The player can walk out of the level through a gap here. ${remedy}`, squares };
    });
  },
} as const satisfies RuleOn<Survey>;
