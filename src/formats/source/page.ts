// The parts of an HTML page, or of a component of Vue or Svelte.
import type { TextSpan } from '../stray-boards.ts';
import { SourceLiteral } from './source-literal.ts';

interface PageParts {
  readonly scripts: TextSpan[];
  /** The text of the elements that are meant to keep levels. */
  readonly texts: SourceLiteral[];
  readonly comments: TextSpan[];
}

export function partsOfPage(page: string): PageParts {
  const parts: PageParts = { scripts: [], texts: [], comments: [] };
  const tags = /<!--|<(script|textarea|pre)(?![\w-])[^<>]{0,1000}(?<!\/)>/gi;
  for (let tag = tags.exec(page); tag; tag = tags.exec(page)) {
    const [opening, name] = [tag[0], tag[1]?.toLowerCase()];
    if (name === 'pre' && !/level|stage|map|puzzle/i.test(opening)) continue;
    const closer = new RegExp(name ? `</${name}` : '-->', 'gi');
    const start = tags.lastIndex;
    closer.lastIndex = start;
    const end = closer.exec(page)?.index ?? page.length;
    tags.lastIndex = end;
    if (!name) parts.comments.push({ start, end });
    else if (name === 'script' && !/type=["']?text\/(?:plain|xsb|sok|level)/i.test(opening))
      parts.scripts.push({ start, end });
    else {
      const text = new SourceLiteral(page, 'string', start, end);
      text.append(page.slice(start, end), start);
      text.key = /\sid=["']?([\w-]+)/.exec(opening)?.[1];
      parts.texts.push(text);
    }
  }
  return parts;
}
