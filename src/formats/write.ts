export { drawRows } from './draw.ts';
