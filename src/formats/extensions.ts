/** In lower case and with its dot; empty if the name has none. */
export function extensionOf(fileName: string): string {
  return /\.\w{1,20}$/.exec(fileName.slice(-21))?.[0].toLowerCase() ?? '';
}
