// The server makes words.js from the catalogue: for each language and key, the plural forms.
declare const words: Record<string, Record<string, Record<string, string>>>;
export default words;
