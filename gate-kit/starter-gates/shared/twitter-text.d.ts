declare module 'twitter-text/dist/esm/parseTweet.js' {
  export { parseTweet as default } from 'twitter-text'
}
