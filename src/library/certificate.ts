import * as checker from '../certificate/check.ts';
import type { Level } from '../game/level.ts';
import { withSafeExit } from '../safe-exit.ts';
import { checkedLevel } from './game.ts';

/** Whether a certificate, as JSON text or parsed, proves for this level the bound that it claims. */
export function checkCertificate(level: Level, certificate: unknown): checker.CertificateVerdict {
  return withSafeExit((): checker.CertificateVerdict => checker.checkCertificate(checkedLevel(level), certificate));
}
