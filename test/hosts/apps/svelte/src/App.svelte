<script lang="ts">
  import 'tool-confirmation/svelte';
  import type { Outcome } from 'tool-confirmation';
  import { catalog, outcomesOf, request } from './refund';

  let outcomes = $state<Outcome[]>([]);
  let heard = $state('');
</script>

<tool-confirmation
  id="refund"
  {request}
  {outcomes}
  onconfirm={({ detail }) => (outcomes = outcomesOf(detail))}
  oncancel={({ detail }) => (heard = `${detail.requestId} ${detail.cause}`)}
></tool-confirmation>
<assistant-chat
  endpoint="/api/agent"
  {catalog}
  onassistant-status={({ detail }) => (heard = `${detail.name} ${detail.status}`)}
></assistant-chat>
<output>{heard}</output>
