<template>
  <assistant-chat protocol="adk" assistant-id="bank" class="wide" />
  <assistant-chat protocol="smtp" /><!-- wrong -->
  <assistant-chat @assistant-status="$event.detail.state" /><!-- wrong -->
  <tool-confirmation :request="{ tools: 1 }" /><!-- wrong -->
  <tool-confirmation @confirm="$event.detail.toolz" /><!-- wrong -->
</template>

<script setup lang="ts"></script>
