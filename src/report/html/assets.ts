// The build replaces this module with the strings that it exports, so the package needs no bundler.
import { bundleForPage } from './bundle-for-page.ts';

export const script: string = bundleForPage('./page/main.ts', import.meta.url);
export const style: string = bundleForPage('./page/style.css', import.meta.url);
