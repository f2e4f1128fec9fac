export { AnalysisPage } from '../analysis/AnalysisPage.tsx';
export { loadAnalysisMessages } from '../messages/analysis.ts';
