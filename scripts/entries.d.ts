export * from '../build/package/entries.ts';
