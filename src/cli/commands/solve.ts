import type { Command } from 'commander';
import { addReadFlags, addSearchFlags } from '../flags.ts';

export function define(command: Command): void {
  command.argument('<path...>', 'files, folders or globs; - for standard input');
  addReadFlags(command);
  addSearchFlags(command);
}
