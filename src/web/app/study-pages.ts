export { LearnPage, loadLessons } from '../learn/LearnPage.tsx';
export { PuzzlesPage } from '../puzzles/PuzzlesPage.tsx';
