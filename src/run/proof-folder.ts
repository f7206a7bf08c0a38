import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { checkCertificate } from '../certificate/check.ts';
import { checkData } from '../check/check-data.ts';
import { CUT_OFF, claimOf } from '../check/proof.ts';
import type { LevelRecord } from '../check/record.ts';
import type { CheckSettings } from '../check/settings.ts';
import { fileError, UsageError } from '../errors.ts';
import type { SourceLevel } from '../files/level-source.ts';
import { readPlainFile } from '../files/read-file.ts';
import { decodeText } from '../formats/decode.ts';
import { replaceFile } from '../write-file.ts';
import { Digest } from './digest.ts';

const LONGEST_STEM = 40;

/** The folder of `--proofs`. Runs and shards may share it. */
export class ProofFolder {
  /** Makes the folder at once, so that a bad path costs no search. */
  constructor(
    private readonly path: string,
    private readonly settings: CheckSettings,
  ) {
    if (existsSync(path) && !statSync(path).isDirectory())
      throw new UsageError(`--proofs needs a folder, and ${path} is a file`);
    try {
      mkdirSync(path, { recursive: true });
      accessSync(path, constants.W_OK | constants.X_OK);
    } catch (error) {
      throw fileError('write', path, error);
    }
  }

  /** Moves a new record's certificate to a file, which the record then names, if it passes the checker. */
  store(level: SourceLevel, { certificate, ...record }: LevelRecord): LevelRecord {
    if (certificate === undefined) return record;
    const fault = this.faultOf(certificate, level, record);
    if (fault) return { ...record, noProof: `the checker would refuse it, since ${fault}` };
    const proof = this.fileFor(level, record);
    replaceFile(proof, (): string => certificate);
    return { ...record, proof };
  }

  /** Whether a record of an earlier run has a valid certificate here, or was found to have none. */
  covers(level: SourceLevel, record: LevelRecord): boolean {
    const { status, proof, noProof } = record;
    if (status === 'invalid' || noProof !== undefined) return noProof !== CUT_OFF;
    if (proof !== this.fileFor(level, record) || !existsSync(proof)) return false;
    return !this.faultOf(decodeText(readPlainFile(proof)), level, record);
  }

  /** Why a certificate does not prove a record's bound, if it does not. */
  private faultOf(certificate: string, { parsed }: SourceLevel, record: LevelRecord): string | undefined {
    const level = parsed && checkData(parsed, this.settings).level;
    if (!level) return 'the level is invalid';
    const verdict = checkCertificate(level, certificate);
    if (!verdict.ok) return verdict.fault;
    return verdict.lowerBound === claimOf(record) ? undefined : 'it proves another bound';
  }

  /**
   * Such as `pack-3-97-0123456789abcdef.json`. The digest tells packs of one name apart, and with the bound it ensures
   * that a file is only ever replaced by a proof of the same claim.
   */
  private fileFor({ file, parsed }: SourceLevel, record: LevelRecord): string {
    const stem = (parse(file).name.match(/\w+/g)?.join('-') ?? 'level').slice(0, LONGEST_STEM);
    const claim = record.status === 'unsolvable' ? record.status : record.lowerBound;
    const digest = new Digest().addText(file).addBoard(parsed?.board);
    return join(this.path, `${stem}-${record.level}-${claim}-${digest}.json`);
  }
}
