from django.template import Library

from moderation.site.demo.posts import sample_posts

register = Library()


@register.simple_tag
def has_sample_data() -> bool:
    return sample_posts().exists()
