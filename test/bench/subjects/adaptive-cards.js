// Only its size is measured.
export { AdaptiveCard } from 'adaptivecards';
