import { describe, expect, test } from 'vitest';
import { Alphabet } from '../../src/formats/alphabet.ts';
import { likenessOf } from '../../src/formats/classifier/classify.ts';
import { Likeness } from '../../src/formats/classifier/likeness.ts';

const rows = (text: string) => text.split('/');
const cells = (text: string) => rows(text).map((row) => row.split(','));
const isPlain = (grid) => likenessOf(grid, Alphabet.of()) === Likeness.plain;

test.each([
  ['plain', 'walls and two kinds of piece', '######/#@$  #/######'],
  ['likely', 'walls and nothing else', '######/#    #/######'],
  ['likely', 'a sound stage without walls', 'p o ./     '],
  ['likely', 'unknown symbols and no floor', '  111/  131/1112111/1324231/1112111/  131/  111'],
  ['possible', 'a wall with unknown floor', '111111/100001/111111'],
  ['possible', 'each symbol once', '#@$.'],
  ['none', 'one kind of piece', '$ $'],
])('a board is %s with %s', (grade, _, grid) => expect(likenessOf(rows(grid), Alphabet.of())).toBe(Likeness[grade]));

describe('a grid of unknown symbols', () => {
  test.each([
    ['digits', rows('11111/14321/11111')],
    ['letters', rows('WWWWW/WHTCW/WWWWW')],
    ['letters between known walls', rows('#####/#HTK#/#####')],
    ['letters in an empty room', rows('#########/#       #/# P B G #/#       #/#########')],
    ['a ragged outline', rows('  XXXX/XXX  X/X@ * X/X  X.X/XXXXXX')],
    ['an outside of its own', rows('9911119/1110019/1403019/1001219/1111119')],
    ['an outside drawn as floor', rows('00000000/00111110/01100010/01403210/01111110/00000000')],
    ['words for cells', cells('wall,wall,wall,wall,wall/wall,hero,crate,spot,wall/wall,wall,wall,wall,wall')],
    ['no player', rows('XXXXXXX/X     X/X * . X/XXXXXXX')],
    ['two players', rows('XXXXXXX/X@   @X/X * . X/XXXXXXX')],
    ['too few goals', rows('XXXXXXXX/X@ *   X/X ** . X/XXXXXXXX')],
    ['a gap in the wall', rows('1110111/1400001/1030201/1111111')],
    ['a stray symbol', rows('#######/#@$ %.#/#######')],
    ['no outer wall', rows('000100/043020/003020/010000')],
  ])('is a board with %s', (_, grid) => expect(isPlain(grid)).toBe(true));

  test.each([
    ['a banner', rows('#########/# Notes #/#########')],
    [
      'a banner with letters that are symbols',
      rows('############################/# Package would be ignored #/############################'),
    ],
    ['a tall banner', rows('*********/*       */*  END  */*       */*********')],
    ['an underlined heading', rows('=======/Roadmap/=======')],
    ['a heading between rules', rows('#########/### Misc/#########')],
    ['a table', rows('+---+---+/| a | b |/+---+---+/| 1 | 2 |/+---+---+')],
    ['a diagram', rows('+-------+/| a > b |/+-------+')],
    ['a glyph', rows('.###./#...#/#####/#...#/#...#')],
    ['a sprite', rows('..####../.#aaaa#./#abaaba#/#aaccaa#/.#aaaa#./..####..')],
    ['a diagonal matrix', cells('1,0,0,0,0/0,2,0,0,0/0,0,3,0,0/0,0,0,4,0/0,0,0,0,5')],
    ['a filter kernel', cells('0,0,0,0,0/0,1,2,1,0/0,2,4,2,0/0,1,2,1,0/0,0,0,0,0')],
    ['a lookup table', cells('0,1,2,3/1,0,3,2/2,3,0,1/3,2,1,0')],
    ['a table of classes', rows('00000000/00100200/00000000/00030000/00000000/03333300/00000000/00000045')],
    ['a box style', rows('+-++/| ||/+=++/| ||/+-++/+-++/| ||/+-++')],
    ['directions', cells('0,-1/1,0/0,1/-1,0/1,1/-1,-1/2,0/0,2')],
    ['colours', cells('255,0,0/0,255,0/0,0,255/128,128,0/64,0,0')],
    ['names', rows('north/south/where')],
    ['hex', rows('00000000/00ff01a0/3c7e9b42/00000000')],
    ['base64', rows('AAAAAAAAAAAA/AAAAgD8AAEBA/AAAAAAAAAAAA')],
    ['nothing', ['', '', '']],
  ])('is no board if it is %s', (_, grid) => expect(isPlain(grid)).toBe(false));
});
