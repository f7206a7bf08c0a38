import { levelReport } from './html/level-report.ts';
import type { Entry, ReportContext, Reporter } from './reporter.ts';

export function htmlReporter(context: ReportContext): Reporter {
  const { head, entry, foot } = levelReport(context);
  return { head, entry: ({ record, parsed }: Entry): string => entry(record, parsed), foot: (): string => foot };
}
