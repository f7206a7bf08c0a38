// The packs of the Large Test Suite, known by their boards. No level is part of this project.

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { drawRows } from '../../src/formats/draw.ts';
import { readPack } from '../../src/formats/read.ts';
import type { ParsedLevel } from '../../src/formats/types.ts';
import { fromRoot } from '../suites/support.ts';

export interface Pack {
  readonly name: string;
  readonly author: string;
  /** Its name at the manifest's `source`. */
  readonly file: string;
  readonly levels: number;
  /** Of the boards in XSB, whatever their titles and comments. See `hashOfBoards`. */
  readonly sha256: string;
}

interface Manifest {
  readonly source: string;
  readonly packs: readonly Pack[];
}

export const MANIFEST: Manifest = JSON.parse(readFileSync(fromRoot('bench/record/packs.json'), 'utf8'));

/** By path, in the manifest's order. Files may have any name. It throws if a pack is missing or has other boards. */
export function findPacks(folder: string): Map<string, Pack> {
  const pathsByHash = new Map<string, string>();
  for (const name of readdirSync(folder).filter((each: string): boolean => /\.(xsb|sok|txt)$/i.test(each))) {
    pathsByHash.set(hashOfBoards(join(folder, name)), join(folder, name));
  }
  const missing = MANIFEST.packs.filter(({ sha256 }: Pack): boolean => !pathsByHash.has(sha256));
  if (missing.length > 0) {
    const names = missing.map(({ name }: Pack): string => name).join(', ');
    throw new Error(`No file in ${folder} has the boards of ${names}. The packs are at ${MANIFEST.source}`);
  }
  return new Map(MANIFEST.packs.map((pack: Pack): [string, Pack] => [pathsByHash.get(pack.sha256) as string, pack]));
}

/** Each row ends with a line feed and no space, and a blank line follows each board. */
export function hashOfBoards(path: string): string {
  const boards = [...readPack(readFileSync(path)).levels].map(({ board }: ParsedLevel): string =>
    board
      ? `${drawRows({ ...board, player: board.players[0] })
          .map((row: string): string => row.trimEnd())
          .join('\n')}\n\n`
      : '\n',
  );
  return createHash('sha256').update(boards.join('')).digest('hex');
}
