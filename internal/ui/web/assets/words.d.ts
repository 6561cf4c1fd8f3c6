// The server makes words.js from text.Web: the formats of each language, by key.
declare const words: Record<string, Record<string, string>>;
export default words;
