declare module 'yargs-parser/browser' {
  import parser from 'yargs-parser';
  export default parser;
}
