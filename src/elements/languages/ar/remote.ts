/** Arabic for a server in front of someone else's agent. The translation is model-made. */
export const remote = {
  runAgentHeld: 'هناك إجراء بانتظار الموافقة. يُرجى انتظار القرار أو سحب الإجراء، ثم إرسال رسالتك.',
  runAgentBusy: 'لا يزال المساعد يعمل على هذه المحادثة. يُرجى المحاولة بعد قليل.',
  runAgentFailed: 'تعذّر الوصول إلى المساعد، أو أنه لم يقبل الطلب.',
  runAgentActed: 'انقطعت الإجابة بعد أن بدأ المساعد التنفيذ، لذلك لم تُرسل رسالتك مرة أخرى.',
  runAgentNoExplain: 'لا يستطيع هذا المساعد شرح التحديد. يُرجى سؤاله في المحادثة.',
  runNeedsOther: 'لم يُنفَّذ الإجراء لأن إجراءً يحتاج إليه لم تتم الموافقة عليه.',
};
