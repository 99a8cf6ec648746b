<script setup lang="ts">
import 'tool-confirmation/vue';
import type { Outcome } from 'tool-confirmation';
import { shallowRef } from 'vue';
import { catalog, outcomesOf, request } from './refund';

const outcomes = shallowRef<Outcome[]>([]);
const heard = shallowRef('');
</script>

<template>
  <tool-confirmation
    id="refund"
    :request="request"
    :outcomes="outcomes"
    @confirm="outcomes = outcomesOf($event.detail)"
    @cancel="heard = `${$event.detail.requestId} ${$event.detail.cause}`"
  />
  <assistant-chat
    endpoint="/api/agent"
    :catalog="catalog"
    @assistant-status="heard = `${$event.detail.name} ${$event.detail.status}`"
  />
  <output>{{ heard }}</output>
</template>
