// The names of the pieces in other languages, as games spell them in their constants and comments.

const TRANSLATIONS: readonly (readonly [english: string, latin: string, other: string])[] = [
  [
    'box on goal',
    'caisse_?ok|caisse_?(?:sur_?)?(?:objectif|cible)',
    '箱子?(?:在|[和与+]|推?到达?)(?:目的地|目标点?|终点)上?',
  ],
  ['player on goal', 'joueur_?(?:sur_?)?(?:objectif|cible)', '(?:人物?|玩家)(?:在|[和与+])(?:目的地|目标点?|终点)上?'],
  ['wall', 'mur|muro|pared|parede|wand|mauer|muur|sciana|duvar', '围?墙[壁体]?|牆壁?|壁|벽|[Сс]тена'],
  ['floor', 'vide|suelo|vacio|vazio|piso|chao|boden|leer|podloga', '空地|地板|通道|床|바닥|빈 ?공간|[Пп]ол(?![а-я])'],
  [
    'goal',
    'objectif|cible|objetivo|destino|alvo|ziel|doel|hedef',
    '目的地|目[标標]点?|终点|ゴール|목적지|목표|[Цц]ель',
  ],
  ['box', 'caisse|boite|caja|caixa|cassa|kiste|kist|skrzynia|kutu', '木?箱子?|荷物|상자|박스|[Яя]щик'],
  [
    'player',
    'joueur|jugador|jogador|giocatore|spieler|speler|gracz|oyuncu|mario',
    '小?人物?|玩家|角色|プレイヤー|플레이어|캐릭터|[Ии]грок',
  ],
];
const WORD = new RegExp(
  TRANSLATIONS.map(
    ([, latin, other]: (typeof TRANSLATIONS)[0]): string => `((?<![a-z])(?:${latin})(?![a-z])|${other})`,
  ).join('|'),
  'gi',
);
/** "Stands for", and the punctuation of East Asian text. */
const MARKS: readonly (readonly [pattern: RegExp, ascii: string])[] = [
  [/表示|代表|[：为是]/g, ':'],
  [/[，、；。]/g, ','],
];

/** The text with those names in English. A comment such as `1墙 2箱子` becomes `1 wall, 2 box,`. */
export function inEnglish(text: string): string {
  const marked = MARKS.reduce(
    (each: string, [pattern, ascii]: (typeof MARKS)[0]): string => each.replace(pattern, ascii),
    text,
  );
  return marked.replace(WORD, (word: string, ...groups: unknown[]): string => {
    const [english] = TRANSLATIONS[groups.indexOf(word)];
    return /^\w/.test(word) ? english.replaceAll(' ', '_') : ` ${english},`;
  });
}
